{%- set max_depth = 30 -%}
{{ config(materialized='table') }}

-- A type that only delegates to a base, as an alias or a bounded type parameter does, has its
-- members and is no subtype of it.
with recursive bases as materialized (
    select
        type_id, base_id, position, arguments, lookup,
        relation != 'delegates' as is_inherited,
        coalesce(lookup = 'shallowest', false) as is_embedded
    from {{ ref('int_bases') }}
    where not is_ambiguous
    union all
    select
        type_id,
        ancestor_id,
        position::integer as position,
        {{ empty_term() }} as arguments,
        null as lookup,
        false as is_inherited,
        false as is_embedded
    from {{ ref('int_given_ancestors') }}
),

-- A route lists the position of each base on the way. Of several routes to one ancestor the last
-- is kept, at every level, so a diamond's top comes after both its sides. Embedded types have no
-- order but their depth, so each embedding starts a new route.
routes as (
    select
        type_id,
        base_id as ancestor_id,
        1 as depth,
        is_embedded::integer as embeddings,
        if(is_embedded, [], [position]) as route,
        arguments,
        is_inherited
    from bases
    union all
    select
        routes.type_id,
        bases.base_id as ancestor_id,
        routes.depth + 1 as depth,
        routes.embeddings + bases.is_embedded::integer as embeddings,
        if(bases.is_embedded, [], list_append(routes.route, bases.position)) as route,
        {{ substitute('bases.arguments', 'routes.arguments') }}[:{{ max_term_size() }}]
            as arguments,
        routes.is_inherited and bases.is_inherited as is_inherited
    from routes
    inner join bases on routes.ancestor_id = bases.type_id
    where routes.depth < {{ max_depth }} and routes.ancestor_id != routes.type_id
    qualify
        row_number() over (
            partition by routes.type_id, bases.base_id
            order by
                routes.embeddings asc, routes.route desc, bases.position desc, bases.type_id asc
        ) = 1
),

-- The recursion keeps one route to an ancestor for each depth. This keeps one in all.
last_routes as (
    select * replace (min(depth) over (partition by type_id, ancestor_id) as depth) from routes
    where ancestor_id != type_id
    qualify
        row_number() over (
            partition by type_id, ancestor_id order by embeddings asc, route desc, routes.depth asc
        ) = 1
),

ancestors as materialized (
    select *, dense_rank() over (partition by type_id order by embeddings, route) as position
    from last_routes
),

-- The order so far is right for most types. Those that ask for C3 may need another.
reordered as (
    {{ c3_orders('ancestors', "(select * from bases where lookup = 'c3')", max_depth) }}
)

select
    ancestors.type_id,
    ancestors.ancestor_id,
    coalesce(list_position(reordered.ids, ancestors.ancestor_id), ancestors.position)::integer
        as position,
    ancestors.depth,
    ancestors.is_inherited,
    ancestors.arguments
from ancestors
left join reordered on ancestors.type_id = reordered.type_id
