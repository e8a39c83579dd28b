{{ config(meta={
    'key': 'id',
    'by_key': {'kb_nodes': 'id', 'kb_spans': 'node_id'},
    'looks_up': ['kb_texts'],
}) }}

select
    nodes.id,
    nodes.repo,
    nodes.path,
    nodes.short_name as name,
    nodes.short_name as heading,
    (nodes.attrs -> 'level')::integer as level,
    contents.content,
    nodes.line_start,
    nodes.line_end,
    nodes.name as full_name,
    nodes.language as format,
    nodes.attrs ->> 'url' as url,
    nodes.attrs ->> 'anchor' as anchor,
    (nodes.attrs -> 'page')::integer as page,
    nodes.module,
    nodes.edit_policy
from {{ ref('kb_nodes') }} as nodes
left join {{ ref('kb_contents') }} as contents on nodes.id = contents.node_id
where nodes.type = 'Section'
