with places as (
    select use_id, file_id, repo, path, line, node_id from {{ ref('int_framework_uses') }}
    where topic = 'requests'
    union all
    select
        calls.use_id, calls.file_id, calls.repo, calls.path, calls.line,
        coalesce(symbols.node_id, calls.file_node_id) as node_id
    from {{ ref('stg_framework_addresses') }} as calls
    left join {{ ref('stg_symbols') }} as symbols
        on calls.file_id = symbols.file_id and calls.symbol = symbols.symbol
)

select places.*, requests.* exclude (use_id, file_id)
from {{ ref('int_requests_matched') }} as requests
inner join places on requests.use_id = places.use_id
