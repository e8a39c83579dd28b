{# What the one `*` of a pattern stands for in a text; null where the pattern does not fit. #}
{% macro wildcard_match(pattern, text) -%}
    case
        when not contains({{ pattern }}, '*') then if({{ pattern }} = {{ text }}, '', null)
        when
            length({{ text }}) >= length({{ pattern }}) - 1
            and starts_with({{ text }}, split_part({{ pattern }}, '*', 1))
            and ends_with({{ text }}, split_part({{ pattern }}, '*', 2))
            then substr({{ text }}, instr({{ pattern }}, '*'), length({{ text }}) - length({{ pattern }}) + 1)
    end
{%- endmacro %}
