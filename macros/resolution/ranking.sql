{% macro max_overloads() -%}250{%- endmacro %}


{# The lowest preference wins, so what a package itself defines hides a submodule of that name. #}
{% macro submodule_preference() -%}1000{%- endmacro %}


{# `min` and joins are much quicker on one integer than on a tuple. #}
{% macro sort_key(columns, bits=20) -%}
    {%- for column in columns[:-1] -%}
        ({{ column }}::bigint << {{ bits * loop.revindex }}) + {% endfor -%}
    {{ columns[-1] }}
{%- endmacro %}
