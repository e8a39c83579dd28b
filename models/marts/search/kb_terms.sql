{{ config(materialized='table') }}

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
        concat_ws(' ', nodes.short_name, parse_filename(nodes.path, true), passages.content)
            as text,
        parse_dirpath(nodes.path) as directory
    from passages
    inner join nodes on passages.node_id = nodes.id
),

directories as (
    select
        directory,
        list(passage) as passages
    from texts
    group by directory
),

occurrences as (
    select
        passage,
        unnest({{ tokens_of('text') }}) as token
    from texts
),

-- Splitting and stemming cost far less once per distinct token than once per occurrence.
tokens as (
    select
        token,
        list(passage) as passages
    from occurrences
    group by token
    union all
    select
        unnest({{ tokens_of('directory') }}) as token,
        passages
    from directories
),

terms as (
    select
        passages,
        unnest({{ terms_of('token') }}) as term
    from tokens
)

select
    term,
    list_sort(flatten(list(passages))) as passages
from terms
group by term
order by term
