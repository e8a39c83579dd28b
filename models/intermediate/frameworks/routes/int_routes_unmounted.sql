with declared as (
    select * from {{ ref('int_routes_declared') }}
),

of_classes as (
    select * from {{ ref('int_routes_of_classes') }}
),

controllers as (
    select * from {{ ref('int_route_controllers') }}
),

symbols as (
    select file_id, symbol, parent, node_id, short_name, kind, visibility, modifiers
    from {{ ref('stg_symbols') }}
),

undecorated as (
    select distinct
        hash(methods.node_id) as use_id,
        controllers.rule,
        controllers.framework,
        controllers.settings,
        methods.file_id,
        methods.node_id as handler_id,
        methods.short_name as handler_name,
        controllers.class_id,
        '' as url
    from controllers
    inner join symbols as classes on controllers.class_id = classes.node_id
    inner join symbols as methods
        on classes.file_id = methods.file_id and classes.symbol = methods.parent
    where
        controllers.rule is not null
        and methods.kind = 'method'
        and methods.visibility = 'public'
        and not list_contains(classes.modifiers, 'abstract')
        and not list_has_any(methods.modifiers, ['static', 'override'])
        and methods.node_id not in (select uses.node_id from {{ ref('int_route_uses') }} as uses)
),

routes as (
    select * from declared
    where role != 'resource' and use_id not in (select of_classes.use_id from of_classes)
    union all by name
    select * from of_classes
    union all by name
    select * from undecorated
),

prefixed as (
    select
        routes.* exclude (url),
        controllers.name as class_name,
        case
            when regexp_matches(routes.url, '^~?/') and (routes.settings ->> 'has_roots') = 'true'
                then ltrim(routes.url, '~')
            when controllers.url is null and routes.url = ''
                then coalesce(controllers.settings ->> 'url', '')
            else concat_ws('/', controllers.url, routes.url)
        end as url
    from routes
    left join controllers
        on routes.class_id = controllers.class_id and routes.framework = controllers.framework
    -- An interface that stands for a remote service declares requests, and no routes.
    where not exists (
        select 1 from {{ ref('int_route_uses') }} as uses
        where uses.role = 'remote' and uses.node_id = routes.class_id
    )
)

select
    use_id, rule, framework, settings, file_id, handler_id, name, hook_ids,
    coalesce(handler_role = 'closure', false) as is_inline,
    coalesce(owner_ids, [null]) as owner_ids,
    coalesce(methods, [coalesce(settings ->> 'default_method', 'ANY')]) as methods,
    replace(
        replace(url, '[controller]', coalesce(class_name, '')),
        '[action]',
        regexp_replace(coalesce(handler_name, ''), 'Async$', '')
    ) as url
from prefixed
