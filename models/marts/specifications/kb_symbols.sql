{{ config(meta={
    'key': 'id',
    'by_key': {'kb_nodes': 'id', 'kb_spans': 'node_id'},
    'looks_up': ['kb_texts'],
}) }}

-- Reading the JSON once is quicker than reading it for each key.
with nodes as (
    select
        *,
        from_json(attrs, '{
            "signature": "varchar", "visibility": "varchar", "modifiers": ["varchar"],
            "return_type": "varchar", "attributes": ["varchar"], "doc": "varchar", "test": "boolean"
        }') as given
    from {{ ref('kb_nodes') }}
    where type = 'Symbol'
)

select
    nodes.id,
    nodes.repo,
    nodes.path,
    nodes.short_name as name,
    nodes.full_name,
    nodes.kind,
    nodes.given['signature'] as signature,
    nodes.given['visibility'] as visibility,
    nodes.language,
    contents.content,
    nodes.line_start,
    nodes.line_end,
    spans.byte_start,
    spans.byte_end,
    coalesce(nodes.given['modifiers'], []) as modifiers,
    nodes.given['return_type'] as return_type,
    coalesce(nodes.given['attributes'], []) as attributes,
    nodes.given['doc'] as doc,
    coalesce(nodes.given['test'], false) as is_test,
    nodes.module,
    nodes.edit_policy
from nodes
left join {{ ref('kb_spans') }} as spans on nodes.id = spans.node_id
left join {{ ref('kb_contents') }} as contents on nodes.id = contents.node_id
