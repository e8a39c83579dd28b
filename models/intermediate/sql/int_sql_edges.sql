{{ config(materialized='table') }}

select
    repo,
    node_id as src_id,
    target_id as dst_id,
    type,
    json_object('lines', list(distinct line order by line)) as attrs
from {{ ref('int_sql_resolved') }}
where node_id != target_id
group by repo, node_id, target_id, type
