with projects as (
    select
        *,
        unnest({{ ancestor_paths('directory') }}) as folder
    from {{ ref('int_projects') }}
),

globs as (
    select
        manifests.repo,
        manifests.registry,
        manifests.directory,
        entries.kind,
        {{ join_path('manifests.directory', 'entries.target') }} as pattern,
        regexp_replace(pattern, '/?[^/]*[*?[{].*', '') as folder
    from {{ ref('stg_manifests') }} as manifests
    inner join {{ ref('stg_manifest_entries') }} as entries on manifests.file_id = entries.file_id
    where entries.kind in ('member', 'non_member')
),

listed as (
    select
        globs.repo,
        globs.registry,
        globs.directory,
        projects.project_id
    from globs
    inner join projects
        on
            globs.repo = projects.repo
            and globs.registry = projects.registry
            and globs.folder = projects.folder
    -- The slash lets `apps/**` match `apps` itself.
    where
        regexp_full_match(projects.directory, {{ glob_to_regex('globs.pattern') }})
        or regexp_full_match(projects.directory || '/', {{ glob_to_regex('globs.pattern') }})
    group by all
    having bool_and(globs.kind = 'member')
)

select * from listed

union

-- The project at a workspace's root belongs to it unasked, except in Go.
select
    listed.repo,
    listed.registry,
    listed.directory,
    projects.project_id
from listed
inner join projects
    on
        listed.repo = projects.repo
        and listed.registry = projects.registry
        and listed.directory = projects.directory
where listed.registry != 'go'
