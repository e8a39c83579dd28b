{{ config(meta={'parquet': false}) }}

with nodes as (
    select
        *,
        from_json(attrs, '{
            "path": "text", "url": "text", "title": "text", "format": "text", "extension": "text",
            "size_bytes": "bigint", "hash": "text", "signature": "text", "visibility": "text",
            "doc": "text", "test": "bool", "level": "int", "default_branch": "text",
            "owner": "text", "topics": ["text"], "languages": "map(text, double)", "type": "text",
            "registry": "text", "version": "text", "tag": "text", "commit": "text",
            "released_at": "timestamp", "crawled_at": "timestamp", "fetched_at": "timestamp",
            "page_type": "text", "authors": ["text"], "published_date": "date", "doi": "text",
            "arxiv_id": "text"
        }') as given
    from {{ ref('kb_nodes') }}
),

documents as (
    select repo, path from {{ ref('kb_nodes') }}
    where type = 'Doc'
),

-- Gimbal has these on the package, where they hold only if all who require it agree.
requirements as (
    select
        {% for name in ['version', 'dev', 'optional'] %}
            if(
                min(attrs ->> '{{ name }}') = max(attrs ->> '{{ name }}'),
                min(attrs ->> '{{ name }}'),
                null
            ) as {{ name }},
        {% endfor %}
        dst_id
    from {{ ref('kb_edges') }}
    where type = 'REQUIRES'
    group by dst_id
)

select
    nodes.id,
    {{ gimbal_label('nodes.type') }} as label,
    coalesce(nodes.short_name, nodes.name) as name,
    nodes.full_name,
    nodes.kind,
    nodes.repo,
    coalesce(nodes.given['path'], nodes.path) as path,
    nodes.language,
    nodes.line_start,
    nodes.line_end,
    spans.byte_start,
    spans.byte_end,
    nodes.module,
    nodes.edit_policy,
    nodes.type not in ('FileVersion', 'SymbolVersion') as is_current,
    coalesce(nodes.given['test'], false) as is_test,
    if(nodes.type = 'Section', nodes.short_name, null) as heading,
    coalesce(nodes.given['version'], requirements.version) as version,
    requirements.dev::boolean as dev,
    requirements.optional::boolean as optional,
    {% for name in [
        'signature', 'visibility', 'doc', 'level', 'title', 'format', 'extension', 'size_bytes',
        'hash', 'url', 'default_branch', 'owner', 'topics', 'languages', 'type', 'registry', 'tag',
        'commit', 'released_at', 'crawled_at', 'fetched_at', 'page_type', 'authors',
        'published_date', 'doi', 'arxiv_id'
    ] %}
        nodes.given['{{ name }}'] as {{ name }},
    {% endfor %}
    contents.content,
    nodes.attrs::varchar as attrs
from nodes
-- In Gimbal, a document and its file are one node.
anti join documents
    on nodes.type = 'File' and nodes.repo = documents.repo and nodes.path = documents.path
left join requirements on nodes.id = requirements.dst_id
left join {{ ref('kb_spans') }} as spans
    on if(nodes.type in ('Symbol', 'SymbolVersion', 'Section'), nodes.id, null) = spans.node_id
left join {{ ref('kb_contents') }} as contents on spans.node_id = contents.node_id
