{% macro tokens_of(text) -%}
    regexp_extract_all({{ text }}, '[\pL\pN]{2,}')
{%- endmacro %}


{% macro terms_of(token) -%}
    list_distinct(list_transform(
        [{{ token }}] || regexp_extract_all(
            regexp_replace({{ token }}, '(\p{Lu})(\p{Lu}\p{Ll}{2})', '\1 \2', 'g'),
            '\p{Han}|\p{Lu}*\p{Ll}+|\p{Lu}+'
        ),
        lambda word: regexp_replace(
            strip_accents(lower(word)), '^(.{3,}?)(?:ing|ion|ed|er|or|[eisy])+$', '\1'
        )
    ))
{%- endmacro %}
