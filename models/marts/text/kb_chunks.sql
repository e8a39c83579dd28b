select
    chunks.id,
    nodes.repo,
    chunks.node_id,
    nodes.path,
    chunks.line_start as span_start,
    chunks.line_end as span_end,
    {{ cut_text('texts.content', 'chunks.text_start', 'chunks.text_end') }} as content,
    chunks.text_hash,
    nodes.git_sha,
    nodes.module,
    nodes.addon_kind,
    nodes.edit_policy
from {{ ref('kb_chunk_spans') }} as chunks
inner join {{ ref('kb_nodes') }} as nodes on chunks.node_id = nodes.id
inner join {{ ref('kb_texts') }} as texts on chunks.text_id = texts.id
