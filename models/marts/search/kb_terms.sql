{{ config(materialized='table', meta={
    'key': 'shard',
    'by_key': {'kb_passages': shard_of_passage('passage'), 'kb_nodes': shard_of_path('path')},
}) }}

with passages as (
    select * from {{ ref('kb_passages') }}
),

nodes as (
    select * from {{ ref('kb_nodes') }}
),

-- The name stands in the content already, so here it gains weight.
texts as (
    select
        passages.passage,
        concat_ws(
            ' ', nodes.short_name, parse_dirpath(nodes.path), parse_filename(nodes.path, true),
            passages.content || passages.rest
        ) as text
    from passages
    inner join nodes on passages.node_id = nodes.id
),

occurrences as (
    select passage, unnest({{ tokens_of('text') }}) as token from texts
),

by_token as materialized (
    select {{ shard_of_passage('passage') }} as shard, token, list(passage) as passages
    from occurrences
    group by shard, token
),

-- Splitting and stemming cost far less once per distinct token and word than once per occurrence.
tokens as (
    select distinct token from by_token
),

words as materialized (
    select token, unnest({{ words_of('token') }}) as word from tokens
),

stems as (
    select word, {{ stem_of('word') }} as term from words
    group by word
),

terms as (
    select distinct words.token, stems.term
    from words
    inner join stems on words.word = stems.word
)

select
    terms.term,
    list_sort(flatten(list(by_token.passages))) as passages,
    by_token.shard
from by_token
inner join terms on by_token.token = terms.token
group by by_token.shard, terms.term
order by by_token.shard, terms.term
