with files as (
    select * from {{ ref('stg_manifests') }}
    where role = 'gradle'
),

statements as (
    select * from {{ ref('stg_gradle_statements') }}
),

settings as (
    select
        files.file_id,
        files.repo,
        files.directory as root,
        files.name,
        bool_or(statements.kind = 'computed_layout') is true as is_computed,
        bool_or(statements.kind = 'named_build_files') is true as names_build_files
    from files
    left join statements on files.file_id = statements.file_id
    where files.file_name in ('settings.gradle', 'settings.gradle.kts')
    group by all
),

build_files as (
    select
        files.file_id,
        files.repo,
        files.directory,
        -- Where the includes are computed, a build file below them is taken to be included.
        if(
            settings.is_computed and files.path not like '%buildSrc/%',
            settings.root,
            files.directory
        ) as root,
        if(settings.root = files.directory, settings.name, null) as root_name,
        regexp_extract(files.file_name, '^(.*)\.gradle(\.kts)?$', 1) as stem
    from files
    left join settings
        on files.repo = settings.repo and {{ is_in_folder('files.directory', 'settings.root') }}
    where stem = 'build' or (settings.names_build_files and stem = parse_filename(files.directory))
    qualify row_number() over (
        partition by files.repo, files.directory
        order by stem = 'build' desc, files.path asc, length(settings.root) desc
    ) = 1
)

select
    settings.repo,
    {{ join_path('settings.root', 'statements.value') }} as directory,
    settings.root,
    statements.name as project_path,
    if(statements.kind = 'project', settings.file_id, null) as settings_id,
    true as is_included
from settings
inner join statements on settings.file_id = statements.file_id
where statements.kind in ('project', 'parent')

union all by name

-- Of a computed include, only the root's `project(':a') { ... }` may tell.
select distinct
    settings.repo,
    ':' || ltrim(statements.target, ':') as project_path,
    ltrim(settings.root || replace(project_path, ':', '/'), '/') as directory,
    settings.root,
    settings.file_id as settings_id,
    false as is_included
from settings
inner join statements on settings.repo = statements.repo and settings.root = statements.directory
where settings.is_computed and regexp_full_match(statements.target, '[\w.:-]*\w')

union all by name

select
    repo,
    directory,
    root,
    rtrim(':' || replace(trim(directory[length(root) + 1:], '/'), '/', ':'), ':') as project_path,
    file_id as build_file_id,
    root_name,
    false as is_included
from build_files
