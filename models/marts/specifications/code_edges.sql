{{ config(meta={
    'key': 'source_id',
    'reach': {'kb_edges': '
        select coalesce(type_id, src_id) from changed left join kb_partial_types on src_id = part_id
    '},
    'looks_up': ['kb_nodes'],
}) }}

with edges as (
    select * from {{ ref('kb_edges') }}
    where type in ('CONTAINS', 'DECLARES', 'EXTENDS', 'IMPLEMENTS', 'REFERENCES', 'CALLS', 'USES')
),

parts as (
    select * from {{ ref('kb_partial_types') }}
),

ends as (
    select
        nodes.id,
        coalesce(parts.type_id, nodes.id) as code_node_id,
        parts.type_id is not null as is_part
    from {{ ref('kb_nodes') }} as nodes
    left join parts on nodes.id = parts.part_id
    where {{ adr_node_type('nodes') }} is not null
),

joined as (
    select
        edges.id,
        edges.type,
        if(edges.type = 'EXTENDS', 'inherits', lower(edges.type)) as edge_type,
        sources.code_node_id as source_id,
        targets.code_node_id as target_id,
        edges.attrs as properties,
        sources.is_part or targets.is_part as has_part
    from edges
    inner join ends as sources on edges.src_id = sources.id
    inner join ends as targets on edges.dst_id = targets.id
)

select id, edge_type, source_id, target_id, properties from joined
where not has_part

union all

-- Two parts of one type can have the same edge, which then counts once.
select
    md5(concat(source_id, target_id, type))::uuid as id,
    edge_type,
    source_id,
    target_id,
    arg_min(properties, joined.id) as properties
from joined
where has_part
group by type, edge_type, source_id, target_id
