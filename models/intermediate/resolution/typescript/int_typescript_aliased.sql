with specifiers as (
    select * from {{ ref('int_typescript_specifiers') }}
    where not is_relative and global_name is null
),

settings as (
    select * from {{ ref('int_typescript_settings') }}
),

config_folders as (
    select distinct repo, directory from {{ ref('stg_files') }}
    where name in ('tsconfig.json', 'jsconfig.json')
),

roots as (
    select * from {{ ref('int_given_roots') }}
    where family = 'typescript'
),

enclosing as (
    select file_id, repo, specifier, unnest({{ ancestor_paths('directory') }}) as directory
    from specifiers
),

nearest as (
    select enclosing.*
    from enclosing
    left join config_folders
        on enclosing.repo = config_folders.repo and enclosing.directory = config_folders.directory
    where config_folders.repo is not null or enclosing.directory = ''
    qualify
        row_number()
            over (
                partition by enclosing.file_id, enclosing.specifier
                order by length(enclosing.directory) desc
            )
        = 1
),

-- `baseUrl` acts as a last pattern that fits every specifier.
patterns as (
    select
        * replace (
            coalesce(pattern, '*') as pattern,
            if(option = 'baseUrl', path || '/*', path) as path
        )
    from settings
    where option in ('paths', 'baseUrl')
),

-- A tsconfig.json often only refers to others beside it, such as tsconfig.app.json.
configured as (
    select
        nearest.file_id,
        nearest.specifier,
        nearest.repo,
        replace(patterns.path, '*', {{ wildcard_match('patterns.pattern', 'nearest.specifier') }})
            as path,
        -- Preferences are compared as lists. The first number is 0 for `paths` and for a bundler,
        -- 1 for `baseUrl`, 2 for a framework and 3 for a package.
        -- Within `paths`, the longest prefix wins.
        [
            (patterns.option = 'baseUrl')::integer,
            (patterns.name not in ('tsconfig.json', 'jsconfig.json'))::integer,
            -instr(patterns.pattern || '*', '*'),
            patterns.position
        ] as preference,
        not starts_with(patterns.pattern, '*') as is_meant
    from nearest
    inner join patterns on nearest.repo = patterns.repo and nearest.directory = patterns.directory
),

-- A bundler's aliases hold for all of the project that its configuration lies in.
aliases as (
    select
        options.*,
        coalesce(projects.directory, options.directory) as project_folder,
        if(options.option = 'alias', options.directory, project_folder) as anchor
    from {{ ref('stg_typescript_options') }} as options
    left join {{ ref('int_project_files') }} as members on options.file_id = members.file_id
    left join {{ ref('int_projects') }} as projects on members.project_id = projects.project_id
    where options.option in ('alias', 'projectAlias')
),

bundled as (
    select
        enclosing.file_id,
        enclosing.specifier,
        enclosing.repo,
        aliases.anchor || '/' || replace(
            aliases.value, '*', {{ wildcard_match('aliases.pattern', 'enclosing.specifier') }}
        ) as path,
        [0, 2, -length(aliases.project_folder), aliases.position] as preference,
        true as is_meant
    from enclosing
    inner join aliases
        on enclosing.repo = aliases.repo and enclosing.directory = aliases.project_folder
),

given as (
    select
        specifiers.file_id,
        specifiers.specifier,
        roots.repo,
        roots.directory || specifiers.specifier[length(roots.name) + 1:] as path,
        -- A file may take the name of another as its alias. The nearer one is meant, and otherwise
        -- the one whose own name it is.
        [
            2,
            (roots.repo != specifiers.repo)::integer,
            -len(list_intersect(
                string_split(roots.directory || '/' || specifiers.specifier, '/'),
                string_split(specifiers.directory, '/')
            )),
            length(roots.name)
        ] as preference,
        true as is_meant
    from specifiers
    inner join roots
        on split_part(specifiers.specifier, '/', 1) = split_part(roots.name, '/', 1)
    where starts_with(specifiers.specifier || '/', roots.name || '/')
)

select * from configured
where path is not null
union all
select * from bundled
where path is not null
union all
select * from given
