{{ config(materialized='table') }}

with results as (
    select * from {{ ref('int_member_results') }}
    union all by name
    select * exclude (owner_id, name_key) from {{ ref('int_call_results') }}
    union all by name
    select * exclude (owner_id) from {{ ref('int_shape_results') }}
)

select * replace (coalesce(is_extension, false) as is_extension) from results
