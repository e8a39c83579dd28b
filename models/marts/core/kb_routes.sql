select
    routes.id,
    routes.repo,
    routes.attrs ->> 'method' as method,
    routes.attrs ->> 'url' as url,
    handlers.dst_id as handler_id,
    routes.path,
    routes.line_start as line
from {{ ref('kb_nodes') }} as routes
left join {{ ref('kb_edges') }} as handlers
    on routes.id = handlers.src_id and handlers.type = 'HANDLED_BY'
where routes.type = 'Route'
