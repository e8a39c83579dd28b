{{ config(materialized='table') }}

with paths as (
    select file_id, specifier from {{ ref('int_specifiers') }}
    where family = 'typescript'
),

files as (
    select * from {{ ref('stg_code_files') }}
),

project_files as (
    select * from {{ ref('int_project_files') }}
)

select
    paths.file_id,
    files.repo,
    files.directory,
    project_files.project_id,
    paths.specifier,
    regexp_matches(paths.specifier, '^\.\.?(/|$)') as is_relative,
    nullif(regexp_extract(paths.specifier, '^(?:global|script) (.+)', 1), '') as global_name
from paths
inner join files on paths.file_id = files.file_id
left join project_files on paths.file_id = project_files.file_id
