{{ config(meta={'parquet': false}) }}

with documents as (
    select id, repo, path from {{ ref('kb_nodes') }}
    where type = 'Doc'
),

-- In Gimbal, a document and its file are one node.
ends as (
    select
        nodes.id,
        coalesce(documents.id, nodes.id) as gimbal_id,
        if(documents.id is null, {{ gimbal_label('nodes.type') }}, 'Document') as label
    from {{ ref('kb_nodes') }} as nodes
    left join documents
        on nodes.type = 'File' and nodes.repo = documents.repo and nodes.path = documents.path
)

select
    sources.gimbal_id as src_id,
    targets.gimbal_id as dst_id,
    {{ gimbal_edge_type('edges.type', 'sources.label') }} as type,
    sources.label as src_label,
    targets.label as dst_label,
    (edges.attrs -> 'order')::integer as "order",
    (edges.attrs -> 'lines')::integer[] as lines,
    edges.attrs ->> 'version' as version,
    (edges.attrs -> 'dev')::boolean as dev,
    (edges.attrs -> 'optional')::boolean as optional,
    (edges.attrs ->> 'replaced_at')::timestamp as replaced_at,
    edges.attrs ->> 'commit' as commit,
    edges.attrs::varchar as attrs
from {{ ref('kb_edges') }} as edges
inner join ends as sources on edges.src_id = sources.id
inner join ends as targets on edges.dst_id = targets.id
where sources.gimbal_id != targets.gimbal_id or edges.src_id = edges.dst_id
