{{ config(materialized='table_function', parameters=['holder_id']) }}

with recursive members (id, unit_id) {{ using_key('id') }} as (
    select dst_id as id, dst_id as unit_id
    from {{ ref('kb_edges') }}
    where type = 'CONTAINS' and src_id = holder_id::uuid
    union all
    (
        with inner_edges as (
            {{ rows_at(ref('kb_edges'), 'src_id', 'from members') }}
        )

        select inner_edges.dst_id, members.unit_id
        from members
        inner join inner_edges on members.id = inner_edges.src_id
        where inner_edges.type = 'CONTAINS'
    )
),

nodes as (
    {{ rows_at(ref('kb_nodes'), 'id', 'from members') }}
),

edges as materialized (
    {{ rows_at(ref('kb_edges'), 'src_id', 'from members') }}
),

units as materialized (
    select nodes.id, nodes.type, nodes.name, count(*)::integer as symbols
    from members
    inner join nodes on members.unit_id = nodes.id
    where nodes.type = 'Symbol' and nodes.kind != 'comment'
    group by all
),

links as (
    select sources.unit_id, units.name, count(*) as edges
    from edges
    inner join members as sources on edges.src_id = sources.id
    inner join members as targets on edges.dst_id = targets.id
    inner join units on targets.unit_id = units.id
    where edges.type in ({{ given_values('dependency_edges') }}) and sources.unit_id != units.id
    group by all
),

needs as (
    select unit_id, list({ 'name': name, 'edges': edges } order by edges desc, name asc) as needs
    from links
    group by unit_id
)

select
    units.id,
    units.type,
    units.name,
    0 as files,
    units.symbols,
    0 as test_symbols,
    coalesce(needs.needs, []) as needs
from units
left join needs on units.id = needs.unit_id
order by units.symbols desc, len(needs.needs) desc nulls last, units.name
