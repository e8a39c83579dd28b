{{ config(materialized='table') }}

with recursive includes as materialized (
    select distinct file_id, target_file_id from {{ ref('int_c_includes') }}
),

seen as (
    select file_id, target_file_id as seen_file_id from includes
    union
    select seen.file_id, includes.target_file_id
    from seen
    inner join includes on seen.seen_file_id = includes.file_id
)

select * from seen
where file_id != seen_file_id
