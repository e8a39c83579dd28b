{% macro given(key) -%}
    {%- set values = subjects().values() | map(attribute=key, default=[]) | sum(start=[]) -%}
    {%- if not values -%}
        {{ exceptions.raise_compiler_error('no entry of subjects() has the key ' ~ key) }}
    {%- endif -%}
    {{ return(values) }}
{%- endmacro %}


{% macro node_tables_with(key) -%}
    {{ return(subjects().values() | selectattr(key) | map(attribute='nodes') | sum(start=[])) }}
{%- endmacro %}
