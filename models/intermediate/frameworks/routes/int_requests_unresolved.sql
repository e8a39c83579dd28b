{{ config(materialized='table', meta={'by_key': ['int_requests_matched', 'int_framework_uses']}) }}

select distinct
    uses.file_id,
    uses.repo,
    uses.path,
    uses.line,
    uses.node_id,
    requests.name,
    'REQUESTS' as type,
    requests.reason,
    requests.route_names as sought_in
from {{ ref('int_requests_matched') }} as requests
inner join {{ ref('int_framework_uses') }} as uses on requests.use_id = uses.use_id
where requests.reason is not null
