{% macro node_id(repo, type, path, name) -%}
    md5(concat({{ repo }}, chr(0), {{ type }}, chr(0), {{ path }}, chr(0), {{ name }}))::uuid
{%- endmacro %}


{% macro node_state() -%}
    hash(
        module, addon_kind, edit_policy, attrs, short_name, full_name, kind, language,
        line_start, line_end
    )
{%- endmacro %}
