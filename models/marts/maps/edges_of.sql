{{ config(materialized='table_function', parameters=['node_id']) }}

-- A field and the attribute that declares it are one thing, and so are a model and its class.
with subjects as materialized (
    select node_id::uuid as id
    union
    select if(edges.src_id = node_id::uuid, edges.dst_id, edges.src_id) as id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    where
        node_id::uuid in (edges.src_id, edges.dst_id)
        and edges.type = 'DECLARES'
        and nodes.type in ({{ given_values('declared_kinds') }})
),

links as (
    select type, true as is_outward, dst_id as id, attrs
    from {{ ref('kb_edges') }}
    where src_id in (select subjects.id from subjects)
    union all
    select type, false as is_outward, src_id as id, attrs
    from {{ ref('kb_edges') }}
    where dst_id in (select subjects.id from subjects)
)

select distinct
    links.type as edge_type,
    links.is_outward,
    {{ answer_columns('nodes') }},
    (links.attrs -> 'lines')::integer[] as lines
from links
inner join {{ ref('kb_nodes') }} as nodes on links.id = nodes.id
anti join subjects on links.id = subjects.id
order by links.is_outward desc, edge_type asc, nodes.repo asc, nodes.path asc, line asc, name asc
