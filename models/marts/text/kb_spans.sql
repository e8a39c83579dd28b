{{ config(materialized='table', meta={
    'key': 'node_id',
    'by_key': dict(all_by('id', given('nodes')), int_contents='node_id'),
    'looks_up': ['kb_texts'],
}) }}

with contents as (
    select * from {{ ref('int_contents') }}
),

texts as (
    select * from {{ ref('kb_texts') }}
),

parts as (
    select
        id as node_id,
        blob_key as text_id,
        text_start,
        text_end,
        byte_start,
        byte_end
    from {{ ref('int_nodes_united') }}
    where blob_key is not null
),

-- A file, page or paper covers the whole of its text.
wholes as (
    select
        contents.node_id,
        texts.id as text_id,
        0 as text_start,
        strlen(texts.content) as text_end
    from contents
    inner join texts on contents.blob_key = texts.id
    anti join parts on contents.node_id = parts.node_id
),

united as (
    select * from parts
    union all by name
    select * from wholes
)

select
    node_id,
    text_id,
    text_start::integer as text_start,
    text_end::integer as text_end,
    byte_start::integer as byte_start,
    byte_end::integer as byte_end
from united
