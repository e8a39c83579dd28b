{{ config(materialized='table', meta={
    'by_key': ['int_requests_matched', 'int_framework_uses', 'stg_code_files', 'stg_symbols'],
    'only_with': ['int_requests_matched'],
}) }}

select distinct
    file_id, repo, path, line, node_id, name, 'REQUESTS' as type, reason, route_names as sought_in
from {{ ref('int_requests_placed') }}
where reason is not null
