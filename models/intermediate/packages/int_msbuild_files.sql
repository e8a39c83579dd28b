with recursive manifests as (
    select
        file_id,
        repo,
        path,
        directory,
        file_name,
        role
    from {{ ref('stg_manifests') }}
    where registry = 'nuget' and role in ('project', 'shared')
),

imports as (
    select
        *,
        replace(
            regexp_replace(target, '(?i)^\$\(MSBuildThisFileDirectory\)[/\\]?', ''), '\', '/'
        ) as relative_path,
        {{ join_path('directory', 'relative_path') }} as imported_path
    from {{ ref('stg_msbuild_imports') }}
),

folders as (
    select
        *,
        unnest({{ ancestor_paths('directory') }}) as folder
    from manifests
),

-- Each manifest beside the others in its folder and in those above.
files_above as (
    select
        below.file_id,
        below.role,
        above.file_id as above_id,
        above.directory,
        lower(above.file_name) as file_name
    from folders as below
    inner join manifests as above on below.repo = above.repo and below.folder = above.directory
    where below.file_id != above.file_id
),

links as (
    select
        imports.file_id,
        imports.position,
        imports.condition,
        imported.file_id as imported_id
    from imports
    inner join manifests as imported
        on imports.repo = imported.repo and lower(imports.imported_path) = lower(imported.path)
    where not imports.searches_upwards

    union all

    select
        imports.file_id,
        imports.position,
        imports.condition,
        arg_max(files_above.above_id, length(files_above.directory)) as imported_id
    from imports
    inner join files_above
        on
            imports.file_id = files_above.file_id
            and files_above.file_name in (
                lower(imports.target),
                if(imports.target ilike '%MSBuildThisFile)%', lower(imports.file_name), null)
            )
    where imports.searches_upwards
    group by all

    union all

    -- MSBuild reads these by itself, before and after the project's own text.
    select
        files_above.file_id,
        implicit.position,
        [[]] as condition,
        arg_max(files_above.above_id, length(files_above.directory)) as imported_id
    from files_above
    inner join (
        values
        ('directory.build.props', -2),
        ('directory.packages.props', -1),
        ('directory.build.targets', 2147483647)
    ) as implicit (file_name, position) on files_above.file_name = implicit.file_name
    where files_above.role = 'project'
    group by all
),

visits as (
    select
        file_id as project_file_id,
        file_id,
        []::integer[] as place,
        null::struct(subject varchar, operator varchar, operand varchar, expected boolean)[][]
            as condition,
        [file_id] as chain
    from manifests
    where role = 'project'

    union all

    select
        visits.project_file_id,
        links.imported_id,
        list_append(visits.place, links.position) as place,
        links.condition,
        list_append(visits.chain, links.imported_id) as chain
    from visits
    inner join links on visits.file_id = links.file_id
    where not list_contains(visits.chain, links.imported_id) and len(visits.chain) <= 6
)

select
    visits.project_file_id,
    visits.file_id,
    visits.place,
    visits.condition,
    '/' || manifests.directory || '/' as this_directory
from visits
inner join manifests on visits.file_id = manifests.file_id
