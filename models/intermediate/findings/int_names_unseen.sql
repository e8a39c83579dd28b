{{ config(materialized='table') }}

with files as (
    select repo, directory, extension, lower(name) as name, split_part(lower(name), '.', 1) as stem
    from {{ ref('stg_files') }}
),

unread as (
    select repo, path from {{ ref('stg_unread_files') }}
    union all
    select repo, path from {{ ref('stg_path_problems') }}
    union all
    -- Its reader failed, or it is minified.
    select repo, path from {{ ref('stg_files') }}
    where
        file_id not in (select units.file_id from {{ ref('stg_code_files') }} as units)
        and language in (select units.language from {{ ref('stg_code_files') }} as units)
),

schemas as (
    select * from files
    where extension in ('avdl', 'avsc', 'fbs', 'g4', 'proto', 'thrift')
),

patterns as (
    select repo, pattern from {{ ref('stg_unseen_names') }}
    union
    select repo, unnest([part, split_part(part, '.', 1)]) as pattern
    from (select repo, unnest(string_split(lower(path), '/')) as part from unread) as parts
    union
    -- A build makes a module or a type of each of these files.
    select repo, stem as pattern from files
    where
        extension in ({{ given_values('built_extensions') }})
        or regexp_matches(name, '\.\w+\.(dist|example|in|sample|template)$')
    union
    select repo, unnest([stem || '*', lower({{ base_name('directory') }})]) as pattern from schemas
    union
    select repo, unnest([{{ given_values('generated_names') }}]) as pattern
    from {{ ref('stg_repositories') }}
),

-- A pattern such as `lib` or `build` hides nothing where code under that name is indexed.
indexed_folders as (
    select distinct repo, unnest(string_split(lower(directory), '/')) as name
    from {{ ref('stg_code_files') }}
)

select patterns.repo, patterns.pattern
from patterns
anti join indexed_folders
    on patterns.repo = indexed_folders.repo and patterns.pattern = indexed_folders.name
where patterns.pattern != ''
