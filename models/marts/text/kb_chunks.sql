{{ config(meta={
    'key': 'node_id',
    'by_key': {'kb_nodes': 'id', 'kb_chunk_spans': 'node_id'},
    'looks_up': ['kb_texts'],
}) }}

-- The text is cut before the next join, which would otherwise hold a whole file for each chunk.
with chunks as (
    select
        spans.*,
        {{ cut_text('texts', 'spans.text_start', 'spans.text_end') }} as content
    from {{ ref('kb_chunk_spans') }} as spans
    inner join {{ ref('kb_texts') }} as texts on spans.text_id = texts.id
)

select
    chunks.id,
    nodes.repo,
    chunks.node_id,
    nodes.path,
    chunks.line_start as span_start,
    chunks.line_end as span_end,
    chunks.content,
    chunks.text_hash,
    nodes.git_sha,
    nodes.module,
    nodes.addon_kind,
    nodes.edit_policy
from chunks
inner join {{ ref('kb_nodes') }} as nodes on chunks.node_id = nodes.id
