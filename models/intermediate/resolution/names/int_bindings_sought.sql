{{ config(materialized='table') }}

with sought as (
    select unnest(names) as name from {{ ref('int_path_starts') }}
)

select * from {{ ref('int_bindings') }}
where role = 'namespace' or name in (select sought.name from sought)
