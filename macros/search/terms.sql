{# Ranges stand in for \pL and \p{Han}, which take longer to compile than a search takes. #}
{% macro tokens_of(text) -%}
    regexp_extract_all({{ text }}, '[0-9A-Za-z_\x{c0}-\x{1fff}\x{3040}-\x{d7ff}]{2,}')
{%- endmacro %}


{# An identifier as a whole, and each of its parts. #}
{% macro words_of(token) -%}
    list_filter([trim({{ token }}, '_')] || string_split({{ token }}, '_') || if(
        regexp_matches({{ token }}, '[^a-z_]'),
        regexp_extract_all(
            regexp_replace({{ token }}, '([A-Z])([A-Z][a-z]{2})', '\1 \2', 'g'),
            '[\x{4e00}-\x{9fff}]|[A-Z]*[^ _0-9A-Z\x{4e00}-\x{9fff}]+|[A-Z]+'
        ),
        []
    ), lambda _word: _word != '')
{%- endmacro %}


{% macro stem_of(word) -%}
    if(contains({{ word }}, '_'), lower({{ word }}), regexp_replace(
        strip_accents(lower({{ word }})), '^(.{3,}?)(?:ing|ion|ed|er|or|[eisy])+$', '\1'
    ))
{%- endmacro %}


{% macro terms_of(token) -%}
    list_distinct(list_transform({{ words_of(token) }}, lambda _word: {{ stem_of('_word') }}))
{%- endmacro %}


{# Passages are numbered, and their words indexed, in 64 shards. An edit redoes only its file's. #}
{% macro shard_of_path(path) -%}
    (hash({{ path }}) % 64)::integer
{%- endmacro %}


{% macro shard_of_passage(passage) -%}
    ({{ passage }} >> 24)
{%- endmacro %}


{% macro passage_number(shard, position) -%}
    (({{ shard }} << 24) + {{ position }})
{%- endmacro %}


{# A changelog, or a numbered migration. Both repeat the words of the code that a task is about. #}
{% macro is_about_the_past(type, path) -%}
    regexp_matches({{ path }}, '(^|/)(migrat(e|ions?)|versions)/[Vv]?[0-9]') or (
        {{ type }} != 'Symbol' and regexp_matches(
            {{ path }}, '(^|/)(change(s|log)|history|news|releases|release[-_ ]?notes)([./]|$)', 'i'
        )
    )
{%- endmacro %}
