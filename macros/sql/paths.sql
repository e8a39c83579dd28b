{% macro parent_path(path) -%}
    regexp_replace({{ path }}, '/?[^/]*$', '')
{%- endmacro %}


{% macro base_name(path) -%}
    string_split({{ path }}, '/')[-1]
{%- endmacro %}


{% macro ancestor_paths(path) -%}
    list_transform(
        range(if({{ path }} = '', 0, len(string_split({{ path }}, '/'))), -1, -1),
        lambda _depth: coalesce(array_to_string(string_split({{ path }}, '/')[:_depth], '/'), '')
    )
{%- endmacro %}


{% macro glob_to_regex(glob) -%}
    replace(replace(replace(replace(
        regexp_escape({{ glob }}),
        '\*\*\/', '(?:[^/]+/){0,}'), '\*\*', '.{0,}'), '\*', '[^/]*'), '\?', '[^/]')
{%- endmacro %}


{% macro is_within(path, folder) -%}
    starts_with('/' || {{ path }} || '/', rtrim('/' || {{ folder }}, '/') || '/')
{%- endmacro %}


{% macro nearest_zone_root(roots) -%}
    first(
        {{ roots }}.addon_kind order by length({{ roots }}.path) desc, {{ roots }}.addon_kind asc
    )
{%- endmacro %}
