{% macro python_module(repo, location) -%}
    concat_ws(':', 'python', {{ repo }}, {{ location }})
{%- endmacro %}
