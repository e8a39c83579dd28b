{{ config(materialized='table', meta={'by_key': [
    'int_framework_uses', 'int_template_links', 'int_model_signals', 'int_route_nodes',
    'stg_symbols', 'stg_files',
]}) }}

with files as (
    select file_id, repo, node_id from {{ ref('stg_files') }}
),

written as materialized (
    select file_id, node_id, dst_id, type, rule, line from {{ ref('int_wiring_links') }}
    where reason is null and node_id != dst_id
    union all
    select file_id, node_id, handler_id as dst_id, 'TRIGGERS' as type, rule, line
    from {{ ref('int_model_signals') }}
    where node_id != handler_id
),

-- A route stands for a handler that is written within its declaration.
links as (
    select * from written
    union all
    select written.* replace (routes.id as node_id)
    from written
    inner join {{ ref('int_route_nodes') }} as routes
        on
            written.file_id = routes.file_id
            and written.line between routes.line_start and routes.line_end
)

select
    links.file_id,
    files.repo,
    links.node_id as src_id,
    links.dst_id,
    links.type,
    json_object('rule', min(links.rule), 'lines', list(distinct links.line order by links.line))
        as attrs
from links
inner join files on links.file_id = files.file_id
group by links.file_id, files.repo, links.node_id, links.dst_id, links.type
union all
select
    files.file_id,
    files.repo,
    files.node_id as src_id,
    entries.handler_id as dst_id,
    entries.type,
    json_object(
        'rule', min(entries.rule),
        'kind', arg_min(entries.kind, entries.rule),
        'names', list_sort(list_distinct(list(coalesce(entries.name, handlers.short_name))))
    ) as attrs
from {{ ref('int_message_links') }} as entries
inner join {{ ref('stg_symbols') }} as handlers on entries.handler_id = handlers.node_id
inner join files on handlers.file_id = files.file_id
where entries.type = 'EXPOSES'
group by files.file_id, files.repo, files.node_id, entries.handler_id, entries.type
