with sources as (
    select
        file_id,
        repo,
        path,
        unnest({{ ancestor_paths('path') }}) as folder
    from {{ ref('stg_files') }}
    where extension in ('cs', 'razor', 'cshtml')
),

projects as (
    select
        manifests.file_id,
        manifests.repo,
        manifests.directory,
        evaluated.properties
    from {{ ref('stg_manifests') }} as manifests
    inner join {{ ref('int_msbuild_properties') }} as evaluated
        on manifests.file_id = evaluated.file_id
    where manifests.path ilike '%.csproj'
),

globs as (
    select
        projects.file_id as project_file_id,
        projects.repo,
        items.position,
        items.operation,
        lower({{ msbuild_path("''", 'projects.directory', 'items.value') }}) as pattern,
        list_transform(
            items.excludes,
            lambda excluded: lower({{ msbuild_path("''", 'projects.directory', 'excluded') }})
        ) as excludes,
        -- The part before any wildcard narrows the files to try.
        regexp_replace(pattern, '/?[^/]*[*?].*', '') as folder
    from {{ ref('int_msbuild_items') }} as items
    inner join projects on items.file_id = projects.file_id
    where
        items.item_type = 'compile'
        and case items.operation
            when 'include' then items.is_ever_active
            when 'remove' then items.is_active
        end
),

changes as (
    -- An SDK-style project starts with every source file below it, bar output and dot folders.
    select
        projects.file_id as project_file_id,
        sources.file_id,
        0 as position,
        'include' as operation
    from projects
    inner join sources on projects.repo = sources.repo and projects.directory = sources.folder
    where
        {{ msbuild_property('sdk') }} is not null
        and lower({{ msbuild_property('enabledefaultitems') }}) is distinct from 'false'
        and lower({{ msbuild_property('enabledefaultcompileitems') }}) is distinct from 'false'
        and not regexp_matches(
            ltrim(sources.path[length(projects.directory) + 1:], '/'),
            '(?i)^(bin|obj)/|(^|/)\.[^/]*/'
        )

    union all

    select
        globs.project_file_id,
        sources.file_id,
        globs.position,
        globs.operation
    from globs
    inner join sources on globs.repo = sources.repo and globs.folder = lower(sources.folder)
    where
        regexp_full_match(lower(sources.path), {{ glob_to_regex('globs.pattern') }})
        and list_filter(
            globs.excludes,
            lambda excluded: regexp_full_match(lower(sources.path), {{ glob_to_regex('excluded') }})
        ) = []
)

select
    project_file_id,
    file_id
from changes
group by all
having arg_max(operation, position) = 'include'
