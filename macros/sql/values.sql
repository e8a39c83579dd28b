{% macro string_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{% macro without_nulls(object) -%}
    json_merge_patch('{}', {{ object }})
{%- endmacro %}
