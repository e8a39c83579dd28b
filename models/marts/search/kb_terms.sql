{{ config(materialized='table') }}

with passages as (
    select * from {{ ref('kb_passages') }}
),

nodes as (
    select * from {{ ref('kb_nodes') }}
),

-- These keep their words from the last build. They keep their order too, so lists stay sorted.
unchanged as materialized (
    select passages.passage, last_passages.passage as last_passage
    from passages
    inner join nodes on passages.node_id = nodes.id
    inner join {{ ref('stg_last_passages') }} as last_passages
        on
            passages.node_id = last_passages.node_id
            and passages.text_hash = last_passages.text_hash
            and nodes.short_name = last_passages.short_name
    qualify last_passages.passage = max(last_passages.passage) over (order by passages.passage)
),

renumbering as (
    select list(unchanged.passage order by last_passages.passage) as numbers
    from {{ ref('stg_last_passages') }} as last_passages
    left join unchanged on last_passages.passage = unchanged.last_passage
),

kept as (
    select
        last_terms.term,
        list_filter(
            list_transform(last_terms.passages, lambda _old: renumbering.numbers[_old]),
            lambda _new: _new is not null
        ) as passages
    from {{ ref('stg_last_terms') }} as last_terms
    cross join renumbering
),

-- The name stands in the content already, so here it gains weight.
texts as (
    select
        passages.passage,
        concat_ws(' ', nodes.short_name, parse_filename(nodes.path, true), passages.content)
            as text,
        parse_dirpath(nodes.path) as directory
    from passages
    anti join unchanged on passages.passage = unchanged.passage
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
),

added as (
    select term, flatten(list(passages)) as passages from terms
    group by term
)

select
    coalesce(kept.term, added.term) as term,
    if(added.passages is null, kept.passages, list_sort(list_concat(kept.passages, added.passages)))
        as passages
from kept
full join added on kept.term = added.term
where len(kept.passages) > 0 or added.passages is not null
order by term
