{# In "how to copy a file in python", only two words tell one passage from another. #}
{% macro filler_words() -%}
    select unnest(string_split(
        'an and are as at be by can do does for from how if in into is it me my of on or '
        || 'should that the this to using we what when where which why with you', ' '
    )) as word
    union all
    select distinct language as word from {{ ref('kb_nodes') }}
    where type = 'Symbol' and language != 'sql'
{%- endmacro %}


{# The two factors of BM25: how rare a term is, and how much of one text it makes up. #}
{% macro rarity(holders, total) -%}
    ln(({{ total }} + 1) / ({{ holders }} + 0.5)::double)
{%- endmacro %}


{% macro density(frequency, relative_size, saturation=1.2, length_effect=0.6) -%}
    {{ frequency }} * (1 + {{ saturation }}) / ({{ frequency }} + {{ saturation }} * (
        1 - {{ length_effect }} + {{ length_effect }} * {{ relative_size }}
    ))
{%- endmacro %}


{% macro relative_size(cte) -%}
    {{ cte }}.size_bytes / (select avg(_all.size_bytes) from {{ cte }} as _all)
{%- endmacro %}


{# A column of a CTE as a share of its largest value, and 0 where it has none. #}
{% macro share_of_best(cte, column) -%}
    coalesce({{ cte }}.{{ column }} / (
        select nullif(max(_all.{{ column }}), 0) from {{ cte }} as _all
    ), 0)
{%- endmacro %}


{# A query for the `key` of each row of `relation`, and a hash of each `run` of five words in its text. #}
{% macro runs_of_words(text, relation, key) -%}
    select
        {{ key }},
        -- A slice for each run would copy the whole list each time.
        unnest(list_transform(range(1, len(_words) - 3), lambda _n: hash(
            _words[_n], _words[_n + 1], _words[_n + 2], _words[_n + 3], _words[_n + 4]
        ))) as run
    from (
        select {{ key }}, list_transform(
            regexp_extract_all(lower({{ text }}), '\w+'), lambda _word: hash(_word)
        ) as _words
        from {{ relation }}
    )
{%- endmacro %}
