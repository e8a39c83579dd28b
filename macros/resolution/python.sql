{% macro python_module(repo, location) -%}
    concat_ws(':', 'python', {{ repo }}, {{ location }})
{%- endmacro %}


{% macro python_name(package, directory, location) -%}
    trim(
        {{ package }} || '.'
        || replace(ltrim({{ location }}[length({{ directory }}) + 1:], '/'), '/', '.'),
        '.'
    )
{%- endmacro %}
