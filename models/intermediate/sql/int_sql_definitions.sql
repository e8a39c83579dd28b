with definitions as (
    select * from {{ ref('stg_sql_definitions') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

dbt_projects as (
    select * from files
    where name = 'dbt_project.yml'
),

declared as (
    select
        symbols.repo,
        symbols.path,
        symbols.node_id,
        definitions.kind,
        definitions.qualifier,
        coalesce(definitions.name, lower(symbols.short_name)) as name
    from definitions
    inner join symbols
        on definitions.blob_key = symbols.blob_key and definitions.symbol = symbols.symbol
),

-- ref() also names seeds and Python models, for which the file itself stands.
other_models as (
    select distinct
        files.repo,
        files.path,
        files.node_id,
        'model' as kind,
        lower(regexp_replace(files.name, '\.[^.]*$', '')) as name
    from files
    inner join dbt_projects on files.repo = dbt_projects.repo
    where
        starts_with(files.path, if(dbt_projects.directory = '', '', dbt_projects.directory || '/'))
        and (files.extension = 'csv' or regexp_matches(files.path, '(^|/)models/.*\.py$'))
)

select * from declared
union all by name
select * from other_models
