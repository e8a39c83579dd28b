{{ config(materialized='table') }}

with results as (
    select * from {{ ref('int_member_results') }}
    union all by name
    select * exclude (owner_id, name_key) from {{ ref('int_call_results') }}
    union all by name
    select * exclude (owner_id) from {{ ref('int_shape_results') }}
)

select * replace (coalesce(is_extension, false) as is_extension) from results
-- A long chain asks for one result at each of its steps, and can then skip the others.
order by result_id
