{{ config(materialized='table') }}

select
    repo,
    first_position,
    last_position,
    lineage_id,
    node_id,
    type,
    kind,
    path,
    name,
    short_name,
    signature,
    hash,
    line_start,
    line_end,
    blob_key as text_id,
    text_start,
    text_end::integer as text_end
from {{ ref('int_history_states') }}
order by repo, path, first_position, text_start, name
