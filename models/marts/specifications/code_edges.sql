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
        coalesce(parts.type_id, nodes.id) as code_node_id
    from {{ ref('kb_nodes') }} as nodes
    left join parts on nodes.id = parts.part_id
    where {{ adr_node_type('nodes') }} is not null
)

-- Two parts of one type can have the same edge, which then counts once.
select
    md5(concat(sources.code_node_id, targets.code_node_id, edges.type))::uuid as id,
    if(edges.type = 'EXTENDS', 'inherits', lower(edges.type)) as edge_type,
    sources.code_node_id as source_id,
    targets.code_node_id as target_id,
    arg_min(edges.attrs, edges.id) as properties
from edges
inner join ends as sources on edges.src_id = sources.id
inner join ends as targets on edges.dst_id = targets.id
group by edges.type, sources.code_node_id, targets.code_node_id
