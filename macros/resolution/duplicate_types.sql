{# For the namespace `com.acme` in `app/src/com/acme`, this is `app/src`. #}
{% macro source_root(directory, namespace) -%}
    list_filter(
        {{ ancestor_paths(directory) }},
        lambda _folder: ends_with(
            '.' || {{ namespace }} || '.',
            '.' || ltrim(replace({{ directory }}[length(_folder) + 1:], '/', '.') || '.', '.')
        )
    )[-1]
{%- endmacro %}


{# The nearest comes first. `among` is the set of projects to look in, or null for all files. #}
{% macro proximity_keys(among) -%}
    [hash('file', file_id), hash('root', {{ among }}, source_root)]
    || list_transform(
        {{ ancestor_paths('directory') }}, lambda _folder: hash('folder', {{ among }}, _folder)
    )
{%- endmacro %}
