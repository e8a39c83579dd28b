{{ config(materialized='table') }}

with contents as (
    select * from {{ ref('int_contents') }}
),

chunks as (
    select * from {{ ref('stg_chunks') }}
),

nodes as (
    select * from {{ ref('kb_nodes') }}
),

owned as (
    select
        chunks.*,
        contents.node_id as holder_id,
        {{ node_id(
            'contents.repo', 'chunks.node_type', 'contents.path',
            'contents.name_prefix || ' ~ named_after_file('chunks.node_name', base_name('contents.path'))
        ) }} as owner_id
    from chunks
    inner join contents on chunks.blob_key = contents.blob_key
),

-- A span need not become a node. Its chunks then belong to the file.
numbered as (
    select
        owned.*,
        coalesce(nodes.id, owned.holder_id) as node_id,
        row_number() over (
            partition by coalesce(nodes.id, owned.holder_id) order by owned.text_start
        ) as ordinal
    from owned
    left join nodes on owned.owner_id = nodes.id
)

select
    md5(concat(node_id, ordinal))::uuid as id,
    node_id,
    blob_key as text_id,
    text_start,
    text_end,
    line_start,
    line_end,
    text_hash
from numbered
