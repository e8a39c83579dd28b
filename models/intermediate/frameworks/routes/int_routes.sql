{{ config(materialized='table', meta={
    'reach': all_by(
        'from int_route_uses select 1 limit 1', ['int_definitions', 'int_ancestors', 'stg_symbols']
    ),
    'only_with': ['int_route_uses', 'int_next_routes', 'int_listed_routes', 'odoo_manifest'],
}) }}

with united as (
    select * from {{ ref('int_routes_mounted') }}
    union all by name
    {{ given_rows('routes') }}
),

patterns as (
    select
        * exclude (methods, url),
        unnest(methods) as method,
        {{ with_one_leading_slash(with_plain_parameters('url')) }} as pattern
    from united
),

-- A test may mount a router under a prefix of its own, which only leads its requests to the route.
aliased as (
    select
        *,
        list(pattern) filter (where is_mounted_by_test) over same_route as test_patterns,
        list(router_ids) over same_route as all_router_ids
    from patterns
    window same_route as (partition by use_id, method, handler_id)
    qualify is_mounted_by_test is not true or bool_and(is_mounted_by_test) over same_route
),

routes as (
    select
        file_id, method, pattern, handler_id,
        min(use_id) as use_id,
        arg_min(rule, use_id) as rule,
        bool_or(is_inline) is true as is_inline,
        bool_or(settings ->> 'ignores_case' = 'true') is true as ignores_case,
        list_sort(list_distinct(list(name))) as names,
        list_sort(list_distinct(flatten(flatten(list(all_router_ids))))) as router_ids,
        list_sort(list_distinct(flatten(list(test_patterns)))) as test_patterns,
        list_sort(list_distinct(flatten(list(hook_ids)))) as hook_ids
    from aliased
    group by file_id, method, pattern, handler_id, if(is_inline, use_id, null)
),

named as (
    select
        routes.*,
        files.repo,
        files.path,
        files.is_test,
        replace(routes.pattern, '{*', '{') as url,
        routes.method || ' ' || url as full_name,
        row_number() over (
            partition by routes.file_id, full_name
            order by routes.handler_id, routes.use_id, pattern
        ) as ordinal
    from routes
    inner join {{ ref('int_files_classified') }} as files on routes.file_id = files.file_id
)

select
    * exclude (ordinal),
    full_name || if(ordinal > 1, '#' || ordinal, '') as name,
    {{ node_id('repo', "'Route'", 'path', 'name') }} as id
from named
