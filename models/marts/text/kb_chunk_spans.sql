{{ config(materialized='table', meta={
    'key': 'text_id',
    'by_key': {'int_contents': 'blob_key'},
    'reach': {'kb_nodes': '
        select blob_key from int_contents
        semi join changed on int_contents.path is not distinct from changed.path
    '},
}) }}

with contents as (
    select * from {{ ref('int_contents') }}
),

chunks as (
    select * from {{ ref('stg_chunks') }}
),

nodes as (
    select * from {{ ref('kb_nodes') }}
),

-- A reader names an owner as far as one file can: without a page's URL or a record's component.
named as (
    select
        chunks.*,
        holders.repo,
        holders.path,
        holders.id as holder_id,
        concat(
            contents.name_prefix,
            case
                when
                    chunks.node_type in ({{ given_values('prefixed_kinds') }})
                    and not contains(chunks.node_name, '.')
                    then holders.module || '.'
            end,
            {{ named_after_file('chunks.node_name', 'holders.name') }}
        ) as owner_name
    from chunks
    inner join contents on chunks.blob_key = contents.blob_key
    inner join nodes as holders on contents.node_id = holders.id
),

owned as (
    select
        *,
        {{ node_id('repo', 'node_type', 'path', 'owner_name') }} as owner_id
    from named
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
order by text_id
