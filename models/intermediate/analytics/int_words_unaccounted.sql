{{ config(materialized='table', meta={
    'by_key': ['stg_files', 'stg_symbols', 'int_references'],
    'reach': {'int_function_names': files_with_changed_words()},
}) }}

with names as (
    select * from {{ ref('int_function_names') }}
),

-- A doc comment may start with the name of what it describes.
declarations as (
    select
        symbols.file_id,
        names.word,
        unnest(range(1 + starts_with(coalesce(symbols.doc, ''), names.word || ' ')::integer))
            as occurrence
    from {{ ref('stg_symbols') }} as symbols
    inner join names on symbols.short_name = names.short_name
    where symbols.kind in ({{ unused_kinds() }})
),

links as (
    select distinct file_id, name, line from {{ ref('int_references') }}
    -- Where the receiver is only assumed, another member of that name may be meant too.
    where dst_id is not null and basis is null and name in (select names.word from names)
),

explained as (
    select file_id, word, count(*) as times
    from (
        select file_id, word from declarations
        union all
        select file_id, name as word from links
    ) as accounted
    group by file_id, word
),

words as materialized (
    select * from {{ ref('stg_words') }}
    where ends_with(word, '_') or word in (select names.word from names)
)

select words.file_id, words.word
from words
left join explained on words.file_id = explained.file_id and words.word = explained.word
where words.times > coalesce(explained.times, 0)
