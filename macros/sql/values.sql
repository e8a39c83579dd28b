{% macro string_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{% macro without_nulls(object) -%}
    json_merge_patch('{}', {{ object }})
{%- endmacro %}


{% macro cut_text(content, text_start, text_end) -%}
    decode(encode({{ content }})[{{ text_start }} + 1:{{ text_end }}])
{%- endmacro %}
