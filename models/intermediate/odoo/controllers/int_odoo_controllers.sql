{{ config(materialized='table', meta={
    'reach': {
        'stg_symbols': whole_if('short_name in (select name from raw.odoo_routes)'),
        'stg_code_definitions': whole_if('file_id in (
            select file_id from stg_symbols where short_name in (select name from raw.odoo_routes)
        )'),
    },
}) }}

with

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

definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where family = 'python' and role = 'type' and symbol is not null
),

-- Every controller has Odoo's own class for a base, so only those of addons make a family.
lineages as (
    select type_id, list(ancestor_id) as ancestor_ids from {{ ref('int_ancestors') }}
    where is_inherited and {{ file_of('ancestor_id') }} in (select paths.file_id from paths)
    group by type_id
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
        classes.definition_id as class_id,
        paths.module_id,
        routed.symbol_id is not null as is_decorated
    from symbols
    inner join definitions as classes
        on symbols.file_id = classes.file_id and symbols.parent = classes.symbol
    inner join paths on symbols.file_id = paths.file_id
    left join routed on symbols.node_id = routed.symbol_id
    qualify bool_or(is_decorated) over (partition by symbols.short_name)
),

ranked as (
    select
        methods.*,
        modules.is_loaded,
        list_append(coalesce(lineages.ancestor_ids, []), methods.class_id) as lineage,
        row_number() over (
            order by modules.load_rank, len(lineage), methods.path, methods.text_start
        ) as load_rank
    from methods
    inner join modules on methods.module_id = modules.module_id
    left join lineages on methods.class_id = lineages.type_id
),

-- Odoo merges all the classes that share a base, so a method can override a sibling's too.
overridden as (
    select
        ranked.node_id as symbol_id,
        earlier.node_id as earlier_id,
        earlier.routes,
        earlier.auth,
        earlier.request_type,
        earlier.http_methods,
        (list_contains(ranked.lineage, earlier.class_id), earlier.load_rank) as nearness
    from ranked
    inner join ranked as earlier
        on ranked.short_name = earlier.short_name and ranked.load_rank > earlier.load_rank
    where
        earlier.is_decorated
        and list_has_any(ranked.lineage, earlier.lineage)
        and (earlier.is_loaded or list_contains(ranked.lineage, earlier.class_id))
),

kept as (
    select
        symbol_id,
        arg_max(earlier_id, nearness) as overridden_symbol_id,
        arg_max(routes, nearness) as routes,
        arg_max(auth, nearness) as auth,
        arg_max(request_type, nearness) as request_type,
        arg_max(http_methods, nearness) as http_methods
    from overridden
    group by symbol_id
)

select
    {{ node_id('ranked.repo', "'Controller'", 'ranked.path', 'ranked.name') }} as controller_id,
    ranked.node_id as symbol_id,
    ranked.repo,
    ranked.path,
    ranked.module_id,
    ranked.name,
    ranked.short_name,
    ranked.line_start,
    ranked.line_end,
    ranked.is_loaded,
    kept.overridden_symbol_id,
    coalesce(ranked.routes, kept.routes) as routes,
    coalesce(ranked.auth, kept.auth) as auth,
    coalesce(ranked.request_type, kept.request_type) as request_type,
    coalesce(ranked.http_methods, kept.http_methods) as http_methods
from ranked
left join kept on ranked.node_id = kept.symbol_id
-- Odoo routes an override that lacks the decorator as if it had one.
where ranked.is_decorated or kept.symbol_id is not null
