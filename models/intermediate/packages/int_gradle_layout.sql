{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_files') }}
),

-- A folder may be included by several builds. The nearest one around it is its own.
members as (
    select
        *,
        string_split(project_path, ':') as steps,
        row_number() over (
            partition by repo, directory
            order by
                is_included desc,
                {{ is_in_folder('directory', 'root') }} desc,
                length(root) desc,
                project_path asc
        ) = 1 as is_own
    from {{ ref('int_gradle_members') }}
),

addressed as (
    select
        *,
        root || project_path as address,
        [
            address,
            address || ':**',
            root || ':projects' || translate(lower(project_path), ':-_.', '.'),
            -- A computed include most often names a project after its folder.
            if(is_included or project_path = '', null, root || ':' || steps[-1])
        ] || flatten(list_transform(range(1, len(steps)), lambda depth: [
            root || array_to_string(steps[:depth], ':') || ':*',
            root || array_to_string(steps[:depth], ':') || ':**'
        ])) as addresses
    from members
),

projects as (
    select
        repo,
        directory,
        any_value(root) filter (is_own) as root,
        any_value(address) filter (is_own) as address,
        list_sort(list_distinct(flatten(list(addresses) filter (is_own or is_included))))
            as addresses,
        min(build_file_id) is not null as has_build_file,
        -- A project needs no build file, since its parent's may configure it.
        coalesce(min(build_file_id), min(settings_id)) as file_id,
        coalesce(
            any_value(nullif(project_path[2:], '')) filter (is_own),
            min(root_name),
            nullif(parse_filename(directory), ''),
            repo
        ) as name
    from addressed
    group by repo, directory
),

used_folders as (
    select distinct files.repo, files.directory from files
    semi join projects on files.repo = projects.repo and not projects.has_build_file
),

folders as (
    select distinct repo, unnest({{ ancestor_paths('directory') }}) as directory from used_folders
)

select
    projects.*,
    files.path,
    {{ node_id('projects.repo', "'Project'", 'files.path', 'projects.name') }} as project_id
from projects
inner join files on projects.file_id = files.file_id
left join folders on projects.repo = folders.repo and projects.directory = folders.directory
where projects.has_build_file or folders.repo is not null
