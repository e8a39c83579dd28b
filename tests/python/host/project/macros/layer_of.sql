{% macro layer_of(path) %}split_part({{ path }}, '/', 1){% endmacro %}
