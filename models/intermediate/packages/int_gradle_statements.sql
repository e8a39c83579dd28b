with recursive projects as (
    select * from {{ ref('int_gradle_layout') }}
),

addresses as (
    select project_id, repo, root, directory, unnest(addresses) as address from projects
),

builds as (
    select distinct repo, root from projects
),

statements as (
    select * from {{ ref('stg_gradle_statements') }}
    where kind in ('property', 'dependency', 'constraint', 'sources', 'mention', 'script', 'plugin')
),

-- Any project of a build may use its other files, in ways that cannot all be read.
shared_files as (
    select
        files.file_id,
        files.repo,
        -- A script among a plugin's sources is applied by its name.
        [files.path, 'plugin ' || regexp_extract(files.path, 'src/main/.*/(.*)\.gradle', 1)]
            as names,
        case
            when files.file_name = 'gradle.properties' then files.directory
            when files.path like '%buildSrc/%' then regexp_replace(files.path, '/?buildSrc/.*', '')
            -- Plugins are a build of their own, within the one that they serve.
            when files.path like '%src/main/%'
                then coalesce(list(builds.root order by length(builds.root) desc)[2], '')
            else coalesce(
                arg_max(builds.root, length(builds.root)),
                regexp_replace(files.directory, '(^|/)gradle(/.*)?$', '')
            )
        end as scope
    from {{ ref('stg_manifests') }} as files
    left join builds
        on files.repo = builds.repo and {{ is_in_folder('files.directory', 'builds.root') }}
    anti join projects on files.file_id = projects.file_id and projects.has_build_file
    where files.role = 'gradle'
    group by files.file_id, files.repo, files.path, files.file_name, files.directory
),

scripts as (
    select file_id, repo, scope, unnest(names) as name from shared_files
),

applications as (
    select project_id, file_id from projects
    where has_build_file

    union

    select targets.project_id, scripts.file_id
    from applications
    inner join projects on applications.project_id = projects.project_id
    inner join statements on applications.file_id = statements.file_id
    inner join addresses as targets
        on
            projects.repo = targets.repo
            and {{ gradle_address('projects', 'target') }} = targets.address
    inner join scripts
        on projects.repo = scripts.repo and scripts.name = if(
            statements.kind = 'plugin',
            'plugin ' || statements.value,
            {{ gradle_location('targets', 'statements.value') }}
        )
    where
        statements.kind = 'script'
        or (statements.kind = 'plugin' and {{ is_in_folder('targets.directory', 'scripts.scope') }})
)

select
    statements.* exclude (directory),
    targets.project_id,
    coalesce(targets.root, projects.root) as root,
    coalesce(targets.directory, projects.directory, statements.directory) as directory,
    case
        when shared_files.scope is not null then shared_files.scope
        when targets.project_id is null or statements.target like '%*' then projects.directory
    end as scope,
    shared_files.file_id is not null as is_shared
from statements
left join shared_files on statements.file_id = shared_files.file_id
left join applications on statements.file_id = applications.file_id
left join projects on applications.project_id = projects.project_id
left join addresses as targets
    on projects.repo = targets.repo and {{ gradle_address('projects', 'target') }} = targets.address
where statements.kind != 'plugin'
