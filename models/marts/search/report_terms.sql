{{ config(materialized='table_function', parameters=['report']) }}

-- Sentences say what is wrong. Pasted code and logs mostly say what the reporter was doing.
with lines as materialized (
    select
        {{ tokens_of('line') }} as tokens,
        line = split_part(report, e'\n', 1) as is_title,
        regexp_matches(line, '^[^\s>](.*[a-z] [a-z]){4}') as is_prose
    from unnest(string_split(report, e'\n')) as t (line)
),

tokens as (
    select unnest(tokens) as token, is_title, is_prose from lines
),

filler as (
    {{ filler_words() }}
),

mentions as (
    select unnest({{ terms_of('tokens.token') }}) as term, tokens.is_title, tokens.is_prose
    from tokens
    anti join filler on lower(tokens.token) = filler.word
)

-- A term gains by being repeated, up to four times its weight.
select
    term,
    max(is_title::integer) as in_title,
    4 * count_if(is_prose) / (count_if(is_prose) + 3) as in_prose,
    4 * count(*) / (count(*) + 3) as in_report
from mentions
group by term
