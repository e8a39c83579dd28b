{{ config(materialized='table') }}

with files as (
    select file_id, repo, path, directory, node_id from {{ ref('stg_files') }}
),

named_folders as (
    select uses.repo, {{ base_name("rtrim(arguments.text, '/')") }} as name
    from {{ ref('int_framework_uses') }} as uses
    inner join {{ ref('int_framework_arguments') }} as arguments on uses.use_id = arguments.use_id
    where uses.topic = 'templates' and arguments.parameter = 'folder'
),

nestings as (
    select distinct repo, directory, unnest({{ ancestor_paths('directory') }}) as folder from files
),

folders as (
    select repo, directory, folder, {{ parent_path('folder') }} as owner
    from nestings
    where
        regexp_matches(folder, '(templates|(^|/)(jinja2|(app|resources)/views))$')
        or (repo, {{ base_name('folder') }}) in (
            select (named_folders.repo, named_folders.name) from named_folders
        )
),

placed as (
    select
        files.*,
        folders.owner,
        files.path[length(folders.folder) + 2:] as own_name,
        ends_with(folders.folder, 'views') as is_view,
        regexp_replace(own_name, '\.[^/]*$', '') as stem
    from files
    inner join folders on files.repo = folders.repo and files.directory = folders.directory
),

-- Rails and Laravel name a view without its extensions, and Laravel may put dots for slashes.
templates as materialized (
    select
        *,
        unnest(if(is_view, list_distinct([own_name, stem, replace(stem, '/', '.')]), [own_name]))
            as name
    from placed
),

own_names as (
    select file_id, arg_max(own_name, length(own_name)) as name from placed
    group by file_id
),

sought as materialized (
    select
        names.* replace (
            -- Django takes a name that starts with a dot as relative to the template that has it.
            if(
                regexp_matches(names.name, '^\.\.?/') and names.type != 'RENDERS',
                {{ join_path(parent_path('own.name'), 'names.name') }},
                regexp_replace(names.name, '^\.?/', '')
            ) as name
        ),
        files.repo,
        files.path
    from {{ ref('int_template_names') }} as names
    inner join files on names.file_id = files.file_id
    left join own_names as own on names.file_id = own.file_id
    -- Other tools have the same tags, but keep their files elsewhere.
    where names.type = 'RENDERS' or own.file_id is not null
),

homes as (
    select sought.file_id, max(length(projects.directory)) as project_length
    from sought
    inner join {{ ref('int_projects') }} as projects
        on sought.repo = projects.repo and {{ is_within('sought.path', 'projects.directory') }}
    group by sought.file_id
),

-- Of the folders around a file the outermost wins, as a project's templates hide those of its
-- apps. Of the others the nearest does. A template that extends its own name means another.
chosen as (
    select
        sought.*,
        templates.node_id as template_id,
        templates.path as template_path,
        -- A view has a file for each format, and any of them may be rendered.
        if(templates.is_view, templates.path[length(templates.owner) + 1:], null) as format_path
    from sought
    left join templates
        on
            sought.repo = templates.repo
            and sought.name = templates.name
            and (sought.file_id != templates.file_id or sought.type != 'EXTENDS')
    left join homes on sought.file_id = homes.file_id
    qualify rank() over (
        partition by sought.file_id, sought.type, sought.name
        order by
            if(
                {{ is_within('sought.path', 'templates.owner') }}
                and length(templates.owner) >= coalesce(homes.project_length, 0),
                length(templates.owner),
                null
            ) asc nulls last,
            len(list_intersect(
                {{ ancestor_paths('sought.path') }}, {{ ancestor_paths('templates.owner') }}
            )) desc
    ) = 1
)

select
    file_id, use_id, node_id, line, type, rule, name,
    min(template_id) as template_id,
    case count(distinct template_id) when 0 then 'unknown' when 1 then null else 'ambiguous' end
        as reason,
    if(count(distinct template_id) > 1, list(distinct template_path order by template_path), null)
        as sought_in
from chosen
where template_id is not null or is_optional is not true
group by file_id, use_id, node_id, line, type, rule, name, format_path
