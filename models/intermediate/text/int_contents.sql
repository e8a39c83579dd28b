{{ config(materialized='table', meta={'key': 'node_id', 'by_key': {'stg_files': 'node_id'}}) }}

select
    repo,
    path,
    blob_key,
    node_id,
    '' as name_prefix,
    path as problem_path
from {{ ref('stg_files') }}

union all by name

{{ given_rows('contents') }}
