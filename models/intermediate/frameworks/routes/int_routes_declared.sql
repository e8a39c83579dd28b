with uses as (
    select * from {{ ref('int_route_uses') }}
),

arguments as (
    select * from {{ ref('int_framework_arguments') }}
),

-- The candidates for a handler come in order, and a variable counts only for want of a function.
handlers as (
    select use_id, node_id, role, name
    from arguments
    where parameter = 'handler' and text is null
    qualify row_number() over (
        partition by use_id
        order by
            coalesce(role, '') not in ('function', 'closure', 'type'), coalesce(role, '') = '',
            position, node_id
    ) = 1
),

routers as (
    select unnest(owner_ids) as object_id from uses
    where role in ('route', 'mount', 'resource')
),

-- One call, such as Django's `path`, takes either a handler or a router.
mounting as (
    select uses.object_id
    from uses
    inner join arguments on uses.use_id = arguments.use_id
    where
        uses.role = 'mount'
        and arguments.parameter = 'routers'
        and (
            arguments.object_id in (select routers.object_id from routers)
            or arguments.name = (uses.settings ->> 'routers_name')
        )
),

-- `.Methods("GET")` after a route, or `[Route("x")]` beside `[HttpGet]`, is part of that route.
restrictions as (
    select unnest(owner_ids) as object_id, if(form = 'decorator', node_id, null) as node_id, methods
    from uses
    where role = 'methods'
),

addresses as (
    select node_id, flatten(list(urls order by urls)) as urls from uses
    where role = 'address'
    group by node_id
),

routes as (
    select
        uses.* replace (
            coalesce(uses.methods, restrictions.methods, decorators.methods) as methods,
            coalesce(uses.urls, addresses.urls, ['']) as urls
        ),
        if(uses.form = 'decorator', uses.node_id, handlers.node_id) as handler_id,
        handlers.role as handler_role,
        coalesce(handlers.name, uses.symbol_name) as handler_name
    from uses
    left join handlers on uses.use_id = handlers.use_id
    left join restrictions on uses.object_id = restrictions.object_id
    left join restrictions as decorators on handlers.node_id = decorators.node_id
    left join addresses on uses.node_id = addresses.node_id
    where
        (
            uses.role in ('route', 'resource')
            or (uses.role = 'address' and uses.node_id not in (
                select siblings.node_id from uses as siblings
                where siblings.role = 'route' and siblings.urls is null
            ))
        )
        and if(
            uses.form = 'decorator',
            uses.symbol_kind not in ('class', 'interface', 'record'),
            handlers.use_id is not null
        )
        and uses.object_id not in (select mounting.object_id from mounting)
),

addressed as (
    select * exclude (urls), unnest(urls) as written from routes
)

select
    use_id,
    rule,
    role,
    framework,
    settings,
    file_id,
    object_id,
    owner_ids,
    handler_id,
    handler_role,
    if(form = 'decorator', parent_id, null) as class_id,
    coalesce(given_name, if(settings ->> 'named_by_handler' = 'true', handler_name, null)) as name,
    handler_name,
    -- Go writes the method in front of the pattern.
    regexp_replace(written, '^[A-Z]+ +', '') as url,
    coalesce(
        methods,
        nullif(regexp_extract_all(written, '^([A-Z]+) ', 1), []),
        nullif([{{ http_method_of('addressed') }}], [null])
    ) as methods
from addressed
