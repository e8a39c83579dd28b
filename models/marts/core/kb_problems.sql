{{ config(materialized='table') }}

with contents as (
    select * from {{ ref('int_contents') }}
),

blob_problems as (
    select * from {{ ref('stg_problems') }}
),

united as (
    select
        contents.repo,
        contents.problem_path as path,
        blob_problems.line,
        blob_problems.reason
    from blob_problems
    inner join contents on blob_problems.blob_key = contents.blob_key
    union all by name
    select * from {{ ref('stg_path_problems') }}
    union all by name
    {{ given_rows('problems') }}
)

select distinct
    repo,
    path,
    line::integer as line,
    reason
from united
order by all
