{{ config(materialized='table') }}

with candidates as (
    select
        file_id, specifier, repo,
        directory || '/' || specifier as path,
        [0] as preference,
        true as is_meant
    from {{ ref('int_typescript_specifiers') }}
    where is_relative
    union all by name
    select * from {{ ref('int_typescript_aliased') }}
    union all by name
    select * from {{ ref('int_typescript_packaged') }}
)

select * replace ({{ join_path("''", 'path') }} as path) from candidates
