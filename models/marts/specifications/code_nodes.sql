{{ config(meta={'key': 'id', 'by_key': {'kb_nodes': 'id', 'kb_partial_types': 'part_id'}}) }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
),

repositories as (
    select * from {{ ref('kb_repositories') }}
),

later_parts as (
    select part_id from {{ ref('kb_partial_types') }}
    where part_id != type_id
)

select
    nodes.id,
    {{ adr_node_type('nodes') }} as node_type,
    if(nodes.kind = 'constructor', '.ctor', nodes.short_name) as name,
    nodes.full_name,
    nodes.path as file_path,
    nodes.line_start as line_number,
    json_merge_patch(
        nodes.attrs, json_object('kind', nodes.kind, 'language', nodes.language)
    ) as properties,
    repositories.workspace_path,
    nodes.updated_at as indexed_at
from nodes
inner join repositories on nodes.repo = repositories.repo
anti join later_parts on nodes.id = later_parts.part_id
where {{ adr_node_type('nodes') }} is not null
