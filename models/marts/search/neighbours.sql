{{ config(materialized='table_function', parameters=['node_ids']) }}

with seeds as (
    select unnest(node_ids::uuid[]) as seed_id
),

-- What a symbol declares to a framework has edges of its own, and that symbol's text.
declarations as (
    select
        edges.src_id as symbol_id,
        edges.dst_id as declared_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    where edges.type = 'DECLARES' and nodes.type in ({{ given_values('declared_kinds') }})
    union all
    -- A route has no text, so its handler stands for it.
    select dst_id as symbol_id, src_id as declared_id from {{ ref('kb_edges') }}
    where type = 'HANDLED_BY'
),

ends as (
    select
        seed_id,
        seed_id as end_id
    from seeds
    union all
    select
        seeds.seed_id,
        declarations.declared_id as end_id
    from seeds
    inner join declarations on seeds.seed_id = declarations.symbol_id
),

adjacent as (
    select
        ends.seed_id,
        edges.dst_id as other_id,
        edges.type,
        true as is_outward,
        null::integer as line
    from ends
    inner join {{ ref('kb_edges') }} as edges on ends.end_id = edges.src_id
    union all
    select
        ends.seed_id,
        edges.src_id as other_id,
        edges.type,
        false as is_outward,
        (edges.attrs ->> '$.lines[0]')::integer as line
    from ends
    inner join {{ ref('kb_edges') }} as edges on ends.end_id = edges.dst_id
),

related as (
    select
        adjacent.seed_id,
        nodes.id as node_id,
        adjacent.line,
        case
            when adjacent.type = 'CONTAINS' then if(adjacent.is_outward, 'member', 'owner')
            when nodes.type = 'Section' and not adjacent.is_outward then 'documentation'
            when nodes.type = 'File' then 'template'
            when nodes.type not in ('Symbol', 'Section') then lower(nodes.type)
            when passages.is_test and not adjacent.is_outward then 'test'
            when adjacent.type in ('CALLS', {{ given_values('wiring_edges') }})
                then if(adjacent.is_outward, 'callee', 'caller')
            when adjacent.type = 'OVERRIDES' then if(adjacent.is_outward, 'overridden', 'override')
            when
                adjacent.type in ('USES', 'REFERENCES')
                then if(adjacent.is_outward, 'used', 'user')
            else if(adjacent.is_outward, 'base', 'subtype')
        end as relation
    from adjacent
    left join declarations on adjacent.other_id = declarations.declared_id
    inner join {{ ref('kb_nodes') }} as nodes
        on coalesce(declarations.symbol_id, adjacent.other_id) = nodes.id
    left join {{ ref('kb_passages') }} as passages on nodes.id = passages.node_id
    where
        adjacent.type not in ('FOLLOWED_BY', 'DECLARES')
        and (
            nodes.type in ({{ given_values('passage_kinds') }})
            or (adjacent.type = 'RENDERS' and adjacent.is_outward)
        )
        and nodes.id != adjacent.seed_id
        -- The chapter around a section is seldom about the same thing.
        and not (adjacent.type = 'CONTAINS' and nodes.type = 'Section' and not adjacent.is_outward)
)

select
    seed_id,
    node_id,
    relation,
    min(line) as line
from related
group by seed_id, node_id, relation
