{{ config(materialized='table') }}

with zones as (
    select * from {{ ref('stg_zones') }}
),

folders as (
    select addon_kind, unnest(folder_names) as name from zones
),

settings as (
    select * from {{ ref('stg_zone_settings') }}
),

roots as (
    {{ given_rows('zone_roots') }}
),

vendored as (
    select * from {{ ref('int_vendored_folders') }}
),

files as (
    select * from {{ ref('int_files_classified') }}
),

all_paths as (
    select repo, path, true as is_file from files
    union all
    select repo, path, false as is_file from {{ ref('int_directories') }}
    union all
    select repo, path, true as is_file from ({{ given_rows('past_files') }})
),

-- A folder's path ends in a slash, so that one prefix or pattern covers it and all below it.
paths as (
    select
        repo,
        path,
        if(bool_and(is_file), path, path || '/') as spelled
    from all_paths
    group by repo, path
),

rooted as (
    select above.repo, above.path, {{ nearest_zone_root('roots') }} as addon_kind
    from (
        select repo, path, unnest({{ ancestor_paths('path') }}) as ancestor from paths
        where repo in (select roots.repo from roots)
    ) as above
    inner join roots on above.repo = roots.repo and above.ancestor = roots.path
    group by above.repo, above.path
),

-- The lowest rank wins, and within a rank the most specific rule.
claims as (
    select
        paths.repo, paths.path, settings.addon_kind, 1 as rank, length(settings.pattern) as detail
    from paths
    inner join settings
        on paths.repo = settings.repo and regexp_matches(paths.spelled, settings.path_regex)

    union all
    select paths.repo, paths.path, zones.addon_kind, 2 as rank, 0 as detail
    from paths
    inner join zones on starts_with(paths.path, zones.contract_path || '/')

    union all
    select repo, path, addon_kind, 3 as rank, 0 as detail
    from rooted
    where addon_kind is not null

    union all
    select paths.repo, paths.path, folders.addon_kind, 4 as rank, 0 as detail
    from paths
    inner join folders on contains('/' || paths.spelled, '/' || folders.name || '/')

    union all
    select paths.repo, paths.path, 'vendor' as addon_kind, 4 as rank, 0 as detail
    from paths
    inner join vendored
        on paths.repo = vendored.repo and starts_with(paths.spelled, vendored.path || '/')

    union all
    select repo, path, 'generated' as addon_kind, 5 as rank, 0 as detail
    from files
    where is_generated or regexp_matches(lower(path), {{ given_pattern('generated_paths') }})
),

winners as (
    select
        repo,
        path,
        arg_min(addon_kind, (rank, -detail, addon_kind)) as addon_kind
    from claims
    group by repo, path
)

select
    paths.repo,
    paths.path,
    winners.addon_kind,
    coalesce(zones.edit_policy, 'editable') as edit_policy
from paths
left join winners on paths.repo = winners.repo and paths.path = winners.path
left join zones on winners.addon_kind = zones.addon_kind
