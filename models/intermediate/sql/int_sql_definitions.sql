with files as (
    select * from {{ ref('stg_files') }}
),

dbt_projects as (
    select * from files
    where name = 'dbt_project.yml'
),

declared as (
    select repo, path, node_id, kind, qualifier, name, language != 'sql' as is_in_program
    from {{ ref('int_sql_names') }}
    where is_definition and kind != 'column'
),

-- ref() also names seeds and Python models, for which the file itself stands.
other_models as (
    select distinct
        files.repo,
        files.path,
        files.node_id,
        'model' as kind,
        false as is_in_program,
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
