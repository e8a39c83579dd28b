{{ config(materialized='table', meta={
    'key': 'short_name', 'by_key': {'int_function_names': 'short_name'},
}) }}

with names as (
    select * from {{ ref('int_function_names') }}
),

words as (
    select word from {{ ref('int_words_unaccounted') }}
),

-- `"clean_" + field` and `f"visit_{kind}"` may name any function that starts that way.
spellings as (
    select short_name, word from names
    union all
    select short_name, array_to_string(parts[:count], '_') || '_' as prefix
    from (
        select short_name, string_split(word, '_') as parts, unnest(range(1, len(parts))) as count
        from names
    ) as parted
    where length(parts[count]) >= 2
)

select distinct short_name from spellings
where word in (select words.word from words)
