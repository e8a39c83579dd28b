{% set extension = '(?i)(\\.d)?\\.([cm]?[jt]s|[jt]sx)$' %}
{{ config(materialized='table') }}

with files as (
    select
        *,
        regexp_replace(path, '{{ extension }}', '') as stem
    from {{ ref('stg_code_files') }}
    where family = 'typescript' and not is_library
),

-- `./money.js` may mean money.ts, so paths are compared without their extensions.
normalised as (
    select
        *,
        regexp_replace(path, '{{ extension }}', '') as stem,
        regexp_matches(specifier, '(^|/)\.{0,2}$') as is_folder
    from {{ ref('int_typescript_candidates') }}
),

places as (
    select file_id, repo, path, stem, false as is_folder from files
    union all
    select file_id, repo, path, directory as stem, true as is_folder from files
    where {{ base_name('stem') }} in ('index', 'index.vue')
    union all
    -- webpack finds a component without its extension.
    select file_id, repo, path, path[:-5] as stem, false as is_folder from files
    where extension = 'vue'
)

select
    normalised.file_id,
    normalised.specifier as name,
    'typescript:' || arg_min(
        places.file_id,
        (
            normalised.preference,
            places.is_folder,
            -- `./Cart.svelte` means the component, and not the module in Cart.svelte.ts.
            places.path != normalised.stem,
            -- Source comes before its declarations and before what is compiled from it.
            regexp_matches(places.path, '\.d\.[cm]?ts$'),
            not regexp_matches(places.path, '\.[cm]?tsx?$'),
            places.path != normalised.path,
            places.path
        )
    ) as target
from normalised
inner join places on normalised.repo = places.repo and normalised.stem = places.stem
where places.is_folder or not normalised.is_folder
group by normalised.file_id, normalised.specifier

union all
select * from {{ ref('int_typescript_globals') }}
