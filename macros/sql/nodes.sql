{% macro node_id(repo, type, path, name) -%}
    md5(concat({{ repo }}, chr(0), {{ type }}, chr(0), {{ path }}, chr(0), {{ name }}))::uuid
{%- endmacro %}


{% macro node_state() -%}
    hash(
        module, addon_kind, edit_policy, attrs, short_name, full_name, kind, language,
        line_start, line_end
    )
{%- endmacro %}


{% macro named_after_file(name, file_name) -%}
    if(
        starts_with({{ name }}, '<file>'),
        regexp_replace({{ file_name }}, '\.[^.]*$', '') || {{ name }}[7:],
        {{ name }}
    )
{%- endmacro %}


{% macro uniquely_named_after_file(name, file_name, same_file) -%}
    {{ named_after_file(name, file_name) }} || if(
        starts_with({{ name }}, '<file>') and not bool_and(starts_with({{ name }}, '<file>')) over (
            partition by {{ same_file }}, {{ named_after_file(name, file_name) }}
        ),
        '#file',
        ''
    )
{%- endmacro %}


{# A member of a framework's model is known by that model, and not by the class that declares it. #}
{% macro answer_name(node) -%}
    coalesce(
        (
            select min(_members.model || '.' || _members.name)
            from ({{ given_rows('model_members') }}) as _members
            where _members.symbol_id = {{ node }}.id
        ),
        {{ node }}.full_name
    )
{%- endmacro %}


{% macro answer_columns(node) -%}
    {{ answer_name(node) }} as name,
    if({{ node }}.type = 'Symbol', {{ node }}.kind, {{ node }}.type) as kind,
    {{ node }}.path,
    {{ node }}.line_start as line,
    {{ node }}.edit_policy,
    {{ node }}.repo,
    {{ node }}.id
{%- endmacro %}


{# The rows of the parameter `removed`, which `left_dangling` describes. #}
{% macro removed_rows() -%}
    select unnest(from_json(removed, '[{
        "name": "text", "kind": "text", "family": "text", "path": "text", "model": "text",
        "owners": ["text"]
    }]'), max_depth := 2)
{%- endmacro %}
