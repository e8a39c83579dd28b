with routes as (
    select * from {{ ref('int_routes_declared') }}
    where handler_role = 'type'
),

bases as (
    select distinct library, settings from {{ ref('int_route_uses') }}
    where role = 'view'
),

members as (
    select * from {{ ref('int_framework_members') }}
    where class_id in (select routes.handler_id from routes)
    qualify row_number() over (partition by class_id, name order by position, node_id) = 1
),

-- A library's base class, such as `ListView`, answers some requests by itself.
inherited as (
    select
        classes.node_id as class_id,
        unnest((bases.settings -> 'actions')::varchar[]) as name,
        (bases.settings -> 'calls')::varchar[] as called_names
    from {{ ref('int_framework_classes') }} as classes
    inner join bases on classes.library = bases.library
),

actions as (
    select class_id, name, node_id as handler_id from members
    union all
    select
        inherited.class_id,
        inherited.name,
        coalesce(min(called.node_id), inherited.class_id) as handler_id
    from inherited
    anti join members on inherited.class_id = members.class_id and inherited.name = members.name
    left join members as called
        on
            inherited.class_id = called.class_id
            and list_contains(inherited.called_names, called.name)
    group by inherited.class_id, inherited.name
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

offered as (
    select * from {{ ref('int_route_actions') }}
),

answered as (
    select offered.*, actions.class_id, actions.handler_id
    from routes
    inner join offered on routes.use_id = offered.use_id
    inner join actions on routes.handler_id = actions.class_id and offered.action = actions.name
),

-- The library calls or reads the class's other members, such as `get_queryset`, for any request.
hooks as (
    select class_id, list(node_id order by node_id) as hook_ids from members
    anti join answered
        on members.class_id = answered.class_id and members.node_id = answered.handler_id
    group by class_id
)

select distinct
    routes.* replace (
        answered.handler_id as handler_id,
        [answered.method] as methods,
        concat_ws(
            '/',
            routes.url,
            replace(answered.url, '{pk}', '{' || coalesce(lookups.parameter, 'pk') || '}')
        ) as url,
        if(routes.role = 'resource', routes.name || '-' || answered.name, routes.name) as name
    ),
    hooks.hook_ids
from routes
inner join answered on routes.use_id = answered.use_id
left join hooks on routes.handler_id = hooks.class_id
left join lookups on routes.handler_id = lookups.class_id
