{{ config(materialized='table') }}

with recursive

routes as (
    select * from {{ ref('int_odoo_routes') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
    where language = 'python' and file_id in (select paths.file_id from paths)
),

bases as (
    select * from {{ ref('int_resolution_edges') }}
    where type = 'EXTENDS'
),

routed as (
    select
        routes.* exclude (file_id, name, name_start),
        symbols.node_id as symbol_id
    from routes
    asof inner join symbols
        on
            routes.file_id = symbols.file_id
            and routes.name = symbols.short_name
            and routes.name_start >= symbols.text_start
),

methods as (
    select
        symbols.*,
        routed.* exclude (symbol_id),
        classes.node_id as class_id,
        paths.module_id,
        routed.symbol_id is not null as is_decorated
    from symbols
    inner join
        symbols as classes
        on symbols.file_id = classes.file_id and symbols.parent = classes.symbol
    inner join paths on symbols.file_id = paths.file_id
    left join routed on symbols.node_id = routed.symbol_id
    qualify bool_or(is_decorated) over (partition by symbols.short_name)
),

ancestors (class_id, ancestor_id) as (
    select distinct
        class_id,
        class_id as ancestor_id
    from methods
    union
    select
        ancestors.class_id,
        bases.dst_id
    from ancestors
    inner join bases on ancestors.ancestor_id = bases.src_id
),

lineages as (
    select
        class_id,
        list(ancestor_id) as lineage
    from ancestors
    group by class_id
),

ranked as (
    select
        methods.*,
        lineages.lineage,
        row_number() over (
            order by modules.load_rank, len(lineages.lineage), methods.file_id, methods.text_start
        ) as load_rank
    from methods
    inner join modules on methods.module_id = modules.module_id
    inner join lineages on methods.class_id = lineages.class_id
),

-- Odoo merges all the classes that share a base, so a method can override a sibling's too.
overridden as (
    select
        ranked.node_id,
        list(
            earlier
            order by list_contains(ranked.lineage, earlier.class_id) desc, earlier.load_rank desc
        ) as chain
    from ranked
    inner join ranked as earlier
        on ranked.short_name = earlier.short_name and ranked.load_rank > earlier.load_rank
    where earlier.is_decorated and list_has_any(ranked.lineage, earlier.lineage)
    group by ranked.node_id
)

select
    {{ node_id('ranked.repo', "'Controller'", 'ranked.path', 'ranked.name') }} as controller_id,
    ranked.node_id as symbol_id,
    ranked.file_id,
    ranked.repo,
    ranked.path,
    ranked.module_id,
    ranked.name,
    ranked.short_name,
    ranked.line_start,
    ranked.line_end,
    overridden.chain[1].node_id as overridden_symbol_id,
{% for option in ['routes', 'auth', 'request_type', 'http_methods'] -%}
    coalesce(
        ranked.{{ option }},
        list_any_value(list_transform(overridden.chain, lambda other: other.{{ option }}))
    ) as {{ option }}{{ ',' if not loop.last }}

{% endfor %}
from ranked
left join overridden on ranked.node_id = overridden.node_id
-- Odoo routes an override that lacks the decorator as if it had one.
where ranked.is_decorated or overridden.node_id is not null
