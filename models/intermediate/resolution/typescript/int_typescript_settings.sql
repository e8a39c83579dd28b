{{ config(materialized='table') }}

with recursive

options as (
    select * from {{ ref('stg_typescript_options') }}
),

configs as (
    select file_id, repo, path, name, directory from {{ ref('stg_files') }}
    where extension = 'json'
),

packages as (
    select repo, import_name, directory from {{ ref('int_projects') }}
    where registry = 'npm'
),

extended_paths as (
    select file_id, repo, position, {{ join_path('directory', 'value') }} as path
    from options
    where option = 'extends' and starts_with(value, '.')
    union all
    select
        options.file_id,
        options.repo,
        options.position,
        {{ join_path('packages.directory', 'options.value[length(packages.import_name) + 1:]') }}
            as path
    from options
    inner join packages
        on
            options.repo = packages.repo
            and starts_with(options.value || '/', packages.import_name || '/')
    where options.option = 'extends'
),

extensions as (
    select extended_paths.file_id, extended_paths.position, configs.file_id as extended_id
    from extended_paths
    cross join unnest(['', '.json', '/tsconfig.json']) as endings (ending)
    inner join configs
        on
            extended_paths.repo = configs.repo
            and extended_paths.path || endings.ending = configs.path
),

-- A file overrides what it extends, and a later base an earlier one: the lowest `steps` wins.
lineages as (
    select
        file_id as config_id,
        file_id,
        []::integer[] as steps,
        [file_id] as visited
    from configs
    where regexp_matches(name, '^[jt]sconfig(\..*)?\.json$')
    union all
    select
        lineages.config_id,
        extensions.extended_id,
        list_append(lineages.steps, -extensions.position) as steps,
        list_append(lineages.visited, extensions.extended_id) as visited
    from lineages
    inner join extensions on lineages.file_id = extensions.file_id
    where not list_contains(lineages.visited, extensions.extended_id) and len(lineages.steps) < 8
),

inherited as (
    select
        lineages.config_id,
        options.*
    from lineages
    inner join options on lineages.file_id = options.file_id
    where options.option != 'extends'
    qualify
        rank() over (partition by lineages.config_id, options.option order by lineages.steps) = 1
),

-- A folder is relative to the file that names it, and a target of `paths` to `baseUrl` if set.
anchored as (
    select
        configs.repo,
        configs.directory,
        configs.name,
        inherited.option,
        inherited.pattern,
        inherited.position,
        replace(inherited.value, '${configDir}', '.') as relative,
        case
            when starts_with(inherited.value, '${configDir}') then configs.directory
            when base.value is null then inherited.directory
            else {{ join_path('base.directory', 'base.value') }}
        end as anchor
    from inherited
    inner join configs on inherited.config_id = configs.file_id
    left join inherited as base
        on
            inherited.config_id = base.config_id
            and inherited.option = 'paths'
            and base.option = 'baseUrl'
)

select
    repo,
    directory,
    name,
    option,
    pattern,
    position,
    {{ join_path('anchor', 'relative') }} as path
from anchored
