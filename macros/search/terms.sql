{# Ranges stand in for \pL and \p{Han}, which take longer to compile than a search takes. #}
{% macro tokens_of(text) -%}
    regexp_extract_all({{ text }}, '[0-9A-Za-z\x{c0}-\x{1fff}\x{3040}-\x{d7ff}]{2,}')
{%- endmacro %}


{% macro terms_of(token) -%}
    list_distinct(list_transform(
        [{{ token }}] || regexp_extract_all(
            regexp_replace({{ token }}, '([A-Z])([A-Z][a-z]{2})', '\1 \2', 'g'),
            '[\x{4e00}-\x{9fff}]|[A-Z]*[^ 0-9A-Z\x{4e00}-\x{9fff}]+|[A-Z]+'
        ),
        lambda word: regexp_replace(
            strip_accents(lower(word)), '^(.{3,}?)(?:ing|ion|ed|er|or|[eisy])+$', '\1'
        )
    ))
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
