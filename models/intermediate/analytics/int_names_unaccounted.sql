with unused as (
    select symbols.short_name
    from {{ ref('stg_symbols') }} as symbols
    anti join {{ ref('int_reference_edges') }} as edges
        on symbols.node_id = edges.dst_id and edges.src_id != edges.dst_id
    where not symbols.is_test
),

functions as (
    -- `#count` and `$ref` are found in text as `count` and `ref`.
    select file_id, short_name, regexp_extract(short_name, '[\w\x{80}-\x{ffff}]+') as word
    from {{ ref('stg_symbols') }}
    where
        kind in ('function', 'method')
        and short_name in (select unused.short_name from unused)
),

explained as (
    select file_id, word, count(*) as times
    from (
        select file_id, word from functions
        union all
        select file_id, name as word
        from (
            select distinct file_id, name, line from {{ ref('int_references') }}
            where dst_id is not null and name in (select functions.word from functions)
        )
    )
    group by file_id, word
),

words as materialized (
    select * from {{ ref('stg_words') }}
    where ends_with(word, '_') or word in (select functions.word from functions)
),

unaccounted as (
    select words.word
    from words
    left join explained on words.file_id = explained.file_id and words.word = explained.word
    where words.times > coalesce(explained.times, 0)
),

-- `"clean_" + field` and `f"visit_{kind}"` may name any function that starts that way.
prefixes as (
    select distinct word from unaccounted
    where regexp_matches(word, '[^_]{2}_$')
)

select short_name from functions
where word in (select unaccounted.word from unaccounted)
union
select functions.short_name
from functions
semi join prefixes
    on functions.word[:3] = prefixes.word[:3] and starts_with(functions.word, prefixes.word)
