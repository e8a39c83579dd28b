{% macro placed_rows() -%}
    select repo, type, path, addon_kind, edit_policy from {{ ref('kb_nodes') }}
    union
    select repo, 'chunk' as type, path, addon_kind, edit_policy from {{ ref('kb_chunks') }}
{%- endmacro %}
