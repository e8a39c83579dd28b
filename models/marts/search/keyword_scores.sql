{{ config(materialized='table_function', parameters=['query']) }}

with passages as (
    select
        passage,
        node_id,
        size_bytes
    from {{ ref('kb_passages') }}
),

totals as (
    select
        count(*) as passage_count,
        avg(size_bytes) as mean_size
    from passages
),

tokens as (
    select unnest({{ tokens_of('query') }}) as token
),

filler as (
    {{ filler_words() }}
),

telling as (
    select tokens.token
    from tokens
    anti join filler on lower(tokens.token) = filler.word
),

-- This does without a window: DuckDB 1.5.5 can fail in one, rarely, and then closes the database.
kept as (
    select token from telling
    union all
    select token from tokens
    where not exists (select 1 from telling)
),

wanted as (
    select distinct unnest({{ terms_of('token') }}) as term from kept
),

occurrences as (
    select
        hash(terms.term) as term_key,
        unnest(terms.passages) as passage
    from {{ ref('kb_terms') }} as terms
    inner join wanted on terms.term = wanted.term
),

counted as (
    select
        term_key,
        passage,
        count(*)::double as frequency
    from occurrences
    group by term_key, passage
),

rarities as (
    select
        counted.term_key,
        {{ rarity('count(*)', 'any_value(totals.passage_count)') }} as rarity
    from counted
    cross join totals
    group by counted.term_key
)

select
    passages.passage,
    any_value(passages.node_id) as node_id,
    -- Rounding hides the order of the sum, so that equal passages tie.
    round(sum(
        rarities.rarity
        * {{ density('counted.frequency', 'passages.size_bytes / totals.mean_size') }}
    ), 9) as score
from counted
inner join rarities on counted.term_key = rarities.term_key
inner join passages on counted.passage = passages.passage
cross join totals
group by passages.passage
