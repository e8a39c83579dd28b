{% macro string_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{% macro without_nulls(object) -%}
    json_merge_patch('{}', {{ object }})
{%- endmacro %}


{% macro limit_or_error(is_known, message) -%}
    {#- DuckDB may skip a column or a filter that no row needs, but it always works out a limit. -#}
    limit (select if({{ is_known }}, null::bigint, error({{ message }})))
{%- endmacro %}
