{# These stand apart from `given`, since sqlfluff follows a `return` only from one file to another. #}

{% macro given_rows(key, columns='*') -%}
    {%- for model in given(key) -%}
        select {{ columns }} from {{ ref(model) }}
        {%- if not loop.last %}
            union all by name
        {% endif -%}
    {%- endfor -%}
{%- endmacro %}


{# Constants, since a published table function can read no seed, and a scan can filter by them. #}
{% macro given_values(key) -%}
    {%- for value in given(key) -%}
        {{ string_literal(value) }}{% if not loop.last %}, {% endif %}
    {%- endfor -%}
{%- endmacro %}


{# One constant, since DuckDB compiles any other pattern anew for each row. #}
{% macro given_pattern(key) -%}
    {{ string_literal(given(key) | join('|')) }}
{%- endmacro %}
