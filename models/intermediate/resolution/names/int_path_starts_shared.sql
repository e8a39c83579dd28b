{{ config(materialized='table') }}

with aliases as (
    select target_id from {{ ref('int_bindings_sought') }}
)

select * from {{ ref('int_path_starts') }}
where is_including or path_id in (select aliases.target_id from aliases)
