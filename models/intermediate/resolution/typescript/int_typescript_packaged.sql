with specifiers as (
    select * from {{ ref('int_typescript_specifiers') }}
    where not is_relative and global_name is null
),

visible as (
    select * from {{ ref('int_projects_visible') }}
    where registry = 'npm'
),

projects as (
    select * from {{ ref('int_projects') }}
),

entries as (
    select * from {{ ref('int_project_entries') }}
    where registry = 'npm' and kind != 'bin'
),

settings as (
    select * from {{ ref('int_typescript_settings') }}
),

-- An entry of `imports` may lead to another package.
spellings as (
    select file_id, specifier, project_id, specifier as meant from specifiers
    union all
    select
        specifiers.file_id,
        specifiers.specifier,
        specifiers.project_id,
        replace(entries.target, '*', {{ wildcard_match('entries.name', 'specifiers.specifier') }})
            as meant
    from specifiers
    inner join entries on specifiers.project_id = entries.project_id
    where entries.kind = 'import' and entries.path is null
),

requests as (
    select
        spellings.file_id,
        spellings.specifier,
        visible.visible_id as project_id,
        '.' || spellings.meant[length(visible.import_name) + 1:] as subpath
    from spellings
    inner join visible
        on
            spellings.project_id = visible.project_id
            and regexp_extract(spellings.meant, '^(@[^/]*/)?[^/]*') = visible.import_name
    union all
    select file_id, specifier, project_id, specifier as subpath from specifiers
    where starts_with(specifier, '#')
),

targets as (
    select
        requests.*,
        replace(entries.path, '*', {{ wildcard_match('entries.name', 'requests.subpath') }})
            as path,
        [
            (entries.kind not in ('export', 'import'))::integer,
            -instr(entries.name || '*', '*'),
            entries.position
        ] as preference
    from requests
    inner join entries on requests.project_id = entries.project_id
    union all
    -- Without `exports`, any file of a package can be imported by its path.
    select
        requests.*,
        {{ join_path('projects.directory', 'requests.subpath') }} as path,
        [2] as preference
    from requests
    inner join projects on requests.project_id = projects.project_id
),

-- A manifest names compiled files, which are seldom in the repository. Their sources are.
folders as (
    select
        projects.project_id,
        projects.repo,
        projects.directory,
        coalesce(
            arg_min(settings.path, settings.name) filter (settings.option = 'rootDir'),
            {{ join_path('projects.directory', "'src'") }}
        ) as source_folder,
        list(settings.path) filter (settings.option in ('outDir', 'declarationDir'))
            as output_folders
    from projects
    left join settings on projects.repo = settings.repo and projects.directory = settings.directory
    where projects.registry = 'npm'
    group by projects.project_id, projects.repo, projects.directory
),

sources as (
    select
        targets.file_id,
        targets.specifier,
        folders.repo,
        targets.preference,
        targets.path as target,
        folders.source_folder || '/' || coalesce(
            list_min([
                targets.path[length(folder) + 2:] for folder in folders.output_folders
                if starts_with(targets.path, folder || '/')
            ]),
            regexp_extract(
                ltrim(targets.path[length(folders.directory) + 1:], '/'),
                '^(?:(?:dist|build|lib|out|types|esm?|cjs)/)*(.*)', 1
            )
        ) as source
    from targets
    inner join folders on targets.project_id = folders.project_id
    where targets.path is not null
)

-- A package comes after every alias of `int_typescript_aliased`, and a source before its output.
select file_id, specifier, repo, source as path, [3, 0] || preference as preference from sources
where source != target
union all
select file_id, specifier, repo, target as path, [3, 0] || preference || [1] as preference
from sources
