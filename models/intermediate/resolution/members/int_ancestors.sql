{%- set max_depth = 30 -%}
{{ config(materialized='table') }}

with recursive bases as materialized (
    select type_id, base_id, position, arguments, relation != 'delegates' as is_inherited
    from {{ ref('int_bases') }}
    where not is_ambiguous
    union all
    select
        type_id,
        ancestor_id,
        position::integer as position,
        {{ empty_term() }} as arguments,
        false as is_inherited
    from {{ ref('int_given_ancestors') }}
),

-- A route lists the position of each base on the way. Of several routes to one ancestor the last
-- is kept, at every level, so a diamond's top comes after both its sides, as in Python's order.
routes as (
    select type_id, base_id as ancestor_id, [position] as route, arguments, is_inherited from bases
    union all
    select
        routes.type_id,
        bases.base_id as ancestor_id,
        list_append(routes.route, bases.position) as route,
        {{ substitute('bases.arguments', 'routes.arguments') }}[:{{ max_term_size() }}]
            as arguments,
        routes.is_inherited and bases.is_inherited as is_inherited
    from routes
    inner join bases on routes.ancestor_id = bases.type_id
    where len(routes.route) < {{ max_depth }} and routes.ancestor_id != routes.type_id
    qualify
        row_number() over (
            partition by routes.type_id, bases.base_id
            order by routes.route desc, bases.position desc
        ) = 1
),

last_routes as (
    select
        *,
        min(len(route)) over (partition by type_id, ancestor_id) as depth
    from routes
    where ancestor_id != type_id
    qualify row_number() over (partition by type_id, ancestor_id order by route desc) = 1
)

select
    type_id,
    ancestor_id,
    (row_number() over (partition by type_id order by route))::integer as position,
    depth::integer as depth,
    route[1] as base_position,
    is_inherited,
    arguments
from last_routes
