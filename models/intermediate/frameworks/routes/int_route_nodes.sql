{{ config(materialized='table', meta={
    'by_key': [
        'int_routes', 'int_framework_uses', 'stg_listed_routes', 'stg_symbols',
        'int_files_classified',
    ],
    'only_with': ['int_routes'],
}) }}

with uses as (
    {{ route_lines() }}
)

-- A route that no call or decorator declares is where its handler is.
select
    routes.file_id,
    routes.id,
    routes.repo,
    'Route' as type,
    routes.name,
    routes.path,
    routes.full_name as short_name,
    routes.full_name,
    files.language,
    coalesce(uses.line, handlers.line_start, 1) as line_start,
    coalesce(uses.last_line, handlers.line_start, 1) as line_end,
    {{ without_nulls("json_object(
        'method', routes.method,
        'url', routes.url,
        'names', nullif(routes.names, []),
        'rule', routes.rule,
        'inline', nullif(routes.is_inline, false),
        'test', nullif(files.is_test, false)
    )") }} as attrs
from {{ ref('int_routes') }} as routes
inner join {{ ref('int_files_classified') }} as files on routes.file_id = files.file_id
left join uses on routes.use_id = uses.use_id
left join {{ ref('stg_symbols') }} as handlers
    on routes.file_id = handlers.file_id and routes.handler_id = handlers.node_id
