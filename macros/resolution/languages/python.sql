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


{% macro python_prefixes(specifier) -%}
    list_transform(
        range(len(string_split({{ specifier }}, '.')), 0, -1),
        lambda _length: if(
            starts_with({{ specifier }}, '.'),
            {{ specifier }},
            array_to_string(string_split({{ specifier }}, '.')[:_length], '.')
        )
    )
{%- endmacro %}
