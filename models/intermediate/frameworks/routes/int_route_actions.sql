with routes as (
    select * from {{ ref('int_routes_declared') }}
    where handler_role = 'type'
),

uses as (
    select * from {{ ref('int_route_uses') }}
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
)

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
}]'), max_depth := 2) as listed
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
inner join {{ ref('int_framework_members') }} as members on routes.handler_id = members.class_id
inner join uses on members.node_id = uses.node_id
left join arguments as details on uses.use_id = details.use_id and details.parameter = 'detail'
where routes.role = 'resource' and uses.role = 'action'
