with routes as (
    select * from {{ ref('int_routes_declared') }}
    where handler_role = 'type'
),

uses as (
    select * from {{ ref('int_route_uses') }}
),

members as (
    select * from {{ ref('int_framework_members') }}
    where class_id in (select routes.handler_id from routes)
    qualify row_number() over (partition by class_id, name order by position, node_id) = 1
),

-- A library's base class, such as `ListView`, answers some requests by itself.
inherited as (
    select classes.node_id as class_id, unnest((bases.settings -> 'actions')::varchar[]) as name
    from {{ ref('int_framework_classes') }} as classes
    inner join (
        select distinct library, settings from uses
        where role = 'view'
    ) as bases
        on classes.library = bases.library
),

actions as (
    select class_id, name, coalesce(min(node_id), class_id) as handler_id
    from (
        select class_id, name, node_id from members
        union all by name
        select * from inherited
    )
    group by class_id, name
),

lookups as (
    select members.class_id, arg_max(constants.text, constants.name) as parameter
    from members
    inner join
        {{ ref('int_framework_constants') }} as constants
        on members.node_id = constants.node_id
    where constants.name in ('lookup_field', 'lookup_url_kwarg')
    group by members.class_id
),

arguments as (
    select * from {{ ref('int_framework_arguments') }}
),

-- `View.as_view({"get": "list"})` says which action answers each method.
mapped as (
    select handlers.use_id, upper(mapping.key) as method, mapping.text as action
    from arguments as handlers
    inner join uses on handlers.object_id = uses.object_id
    inner join arguments as mapping on uses.use_id = mapping.use_id
    where handlers.parameter = 'handler' and mapping.parameter = 'actions'
),

offered as (
    select * from mapped
    union all by name
    select
        use_id,
        unnest(string_split({{ http_methods() }}, '|')) as method,
        lower(method) as action
    from routes
    where role = 'route' and use_id not in (select mapped.use_id from mapped)
    union all by name
    select use_id, unnest(from_json(settings -> 'actions', '[{
        "action": "text", "method": "text", "url": "text", "name": "text"
    }]'), max_depth := 2)
    from routes
    where role = 'resource'
    union all by name
    select
        routes.use_id,
        members.name as action,
        unnest(coalesce(uses.methods, ['GET'])) as method,
        concat(
            if(details.text = 'true', '{pk}/', ''), coalesce(uses.urls[1], members.name)
        ) as url,
        coalesce(uses.given_name, replace(members.name, '_', '-')) as name
    from routes
    inner join members on routes.handler_id = members.class_id
    inner join uses on members.node_id = uses.node_id
    left join arguments as details on uses.use_id = details.use_id and details.parameter = 'detail'
    where routes.role = 'resource' and uses.role = 'action'
)

select distinct
    routes.* replace (
        actions.handler_id as handler_id,
        [offered.method] as methods,
        concat_ws(
            '/',
            routes.url,
            replace(offered.url, '{pk}', '{' || coalesce(lookups.parameter, 'pk') || '}')
        ) as url,
        if(routes.role = 'resource', routes.name || '-' || offered.name, routes.name) as name
    )
from routes
inner join offered on routes.use_id = offered.use_id
inner join actions on routes.handler_id = actions.class_id and offered.action = actions.name
left join lookups on routes.handler_id = lookups.class_id
