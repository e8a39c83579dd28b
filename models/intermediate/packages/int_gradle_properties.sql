with projects as (
    select * from {{ ref('int_gradle_layout') }}
),

statements as (
    select * from {{ ref('int_gradle_statements') }}
),

definitions as (
    select distinct
        repo,
        path,
        position,
        concat(regexp_extract(file_name, '^(.*\.)versions\.toml$', 1), name) as name,
        value,
        file_name = 'gradle.properties' as is_default,
        is_optional and not contains(value, '${' || name || '}') as is_conditional,
        -- A subproject takes its parent's properties, but not its coordinates.
        is_default or name not in ('group', 'version', 'artifactId') as is_inherited,
        unnest([
            if(project_id is not null or (is_inherited and not is_shared), directory, null),
            if(is_inherited and is_shared, scope, null)
        ]) as folder
    from statements
    where kind = 'property'

    union all by name

    select
        repo,
        'name' as name,
        split_part(projects.name, ':', -1) as value,
        directory as folder,
        false as is_inherited
    from projects
)

-- Of one name's definitions the nearest counts, and in one folder a script's last.
select
    repo,
    name,
    value,
    folder,
    is_inherited,
    row_number() over (
        partition by repo, name
        order by
            length(folder) desc,
            is_conditional asc,
            is_default asc,
            folder asc,
            path asc,
            position desc
    ) as rank
from definitions
where folder is not null
