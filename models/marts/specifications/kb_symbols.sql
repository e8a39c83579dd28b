select
    nodes.id,
    nodes.repo,
    nodes.path,
    nodes.short_name as name,
    nodes.full_name,
    nodes.kind,
    nodes.attrs ->> 'signature' as signature,
    nodes.attrs ->> 'visibility' as visibility,
    nodes.language,
    contents.content,
    nodes.line_start,
    nodes.line_end,
    spans.byte_start,
    spans.byte_end,
    coalesce((nodes.attrs -> 'modifiers')::varchar[], []) as modifiers,
    nodes.attrs ->> 'return_type' as return_type,
    coalesce((nodes.attrs -> 'attributes')::varchar[], []) as attributes,
    nodes.attrs ->> 'doc' as doc,
    coalesce((nodes.attrs -> 'test')::boolean, false) as is_test,
    nodes.module,
    nodes.edit_policy
from {{ ref('kb_nodes') }} as nodes
left join {{ ref('kb_spans') }} as spans on nodes.id = spans.node_id
left join {{ ref('kb_contents') }} as contents on nodes.id = contents.node_id
where nodes.type = 'Symbol'
