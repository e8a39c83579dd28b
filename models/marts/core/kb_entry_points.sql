select
    handlers.id,
    handlers.repo,
    edges.attrs ->> 'kind' as kind,
    unnest((edges.attrs -> 'names')::varchar[]) as name,
    edges.attrs ->> 'rule' as rule,
    handlers.id as handler_id,
    handlers.path,
    handlers.line_start as line
from {{ ref('kb_edges') }} as edges
inner join {{ ref('kb_nodes') }} as handlers on edges.dst_id = handlers.id
where edges.type = 'EXPOSES'
union all
select
    routes.id,
    routes.repo,
    'route' as kind,
    nodes.full_name as name,
    nodes.attrs ->> 'rule' as rule,
    routes.handler_id,
    routes.path,
    routes.line
from {{ ref('kb_routes') }} as routes
inner join {{ ref('kb_nodes') }} as nodes on routes.id = nodes.id
