{{ config(materialized='table', meta={
    'reach': all_by(if_any_use('routes'), ['int_definitions', 'int_ancestors', 'stg_symbols']),
    'looks_up': ['stg_files'],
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

routes as (
    select
        file_id, method, pattern, handler_id,
        min(use_id) as use_id,
        arg_min(rule, use_id) as rule,
        bool_or(is_inline) is true as is_inline,
        bool_or(settings ->> 'ignores_case' = 'true') is true as ignores_case,
        list_sort(list_distinct(list(name))) as names,
        list_sort(list_distinct(flatten(list(router_ids)))) as router_ids
    from patterns
    group by file_id, method, pattern, handler_id, if(is_inline, use_id, null)
),

named as (
    select
        routes.*,
        files.repo,
        files.path,
        replace(routes.pattern, '{*', '{') as url,
        routes.method || ' ' || url as full_name,
        row_number() over (
            partition by routes.file_id, full_name
            order by routes.handler_id, routes.use_id, pattern
        ) as ordinal
    from routes
    inner join {{ ref('stg_files') }} as files on routes.file_id = files.file_id
)

select
    * exclude (ordinal),
    full_name || if(ordinal > 1, '#' || ordinal, '') as name,
    {{ node_id('repo', "'Route'", 'path', 'name') }} as id
from named
