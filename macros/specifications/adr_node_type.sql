{% macro adr_node_type(node) -%}
    case
        when {{ node }}.type in ('Solution', 'Project', 'Namespace', 'File') then {{ node }}.type
        when {{ node }}.type = 'Module' then 'Namespace'
        when {{ node }}.type != 'Symbol' or {{ node }}.kind = 'comment' then null
        when {{ node }}.kind = 'module' then 'Namespace'
        when {{ node }}.kind in (
            'class', 'interface', 'record', 'struct', 'enum', 'trait', 'type', 'impl', 'table'
        ) then 'Type'
        else 'Member'
    end
{%- endmacro %}
