{{ config(materialized='table', meta={
    'by_key': [
        'int_routes', 'int_requests_matched', 'int_framework_uses', 'int_references', 'stg_files',
        'stg_code_files', 'stg_symbols', 'stg_listed_routes',
    ],
    'only_with': ['int_routes'],
}) }}

with routes as (
    select * from {{ ref('int_routes') }}
),

uses as (
    {{ route_lines() }}
),

edges as (
    select routes.file_id, files.node_id as src_id, routes.id as dst_id, 'CONTAINS' as type
    from routes
    inner join {{ ref('stg_files') }} as files on routes.file_id = files.file_id
    union all by name
    select
        routes.file_id,
        routes.id as src_id,
        routes.handler_id as dst_id,
        'HANDLED_BY' as type,
        routes.rule
    from routes
    where routes.handler_id is not null
    union all by name
    select file_id, id as src_id, unnest(hook_ids) as dst_id, 'REFERENCES' as type, rule from routes
    union all by name
    -- A handler with no name is no symbol, so the route stands for it.
    select
        routes.file_id, routes.id as src_id, inline.dst_id, inline.type, routes.rule, inline.line
    from routes
    inner join uses on routes.use_id = uses.use_id
    inner join {{ ref('int_references') }} as inline
        on uses.file_id = inline.file_id and inline.line between uses.line and uses.last_line
    where routes.is_inline and inline.dst_id is not null and inline.type is not null
    union all by name
    select
        routes.file_id, routes.id as src_id, arguments.node_id as dst_id, 'REFERENCES' as type,
        routes.rule
    from routes
    inner join {{ ref('int_framework_arguments') }} as arguments on routes.use_id = arguments.use_id
    where
        arguments.parameter in ('handler', 'middleware')
        and arguments.role in ('function', 'type')
        and arguments.node_id is not null
        and arguments.node_id is distinct from routes.handler_id
    union all by name
    select file_id, node_id as src_id, unnest(route_ids) as dst_id, 'REQUESTS' as type, rule, line
    from {{ ref('int_requests_placed') }}
    where reason is null
)

select
    edges.file_id,
    files.repo,
    edges.src_id,
    edges.dst_id,
    edges.type,
    {{ without_nulls("json_object(
        'rule', min(edges.rule),
        'lines', nullif(list_sort(list_distinct(list(edges.line))), [])
    )") }} as attrs
from edges
inner join {{ ref('stg_files') }} as files on edges.file_id = files.file_id
group by edges.file_id, files.repo, edges.src_id, edges.dst_id, edges.type
