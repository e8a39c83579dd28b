{# Gimbal's names for codekb's types. #}

{% macro gimbal_label(type) -%}
    case {{ type }}
        when 'File' then 'CodeFile'
        when 'FileVersion' then 'CodeFile'
        when 'Doc' then 'Document'
        when 'SymbolVersion' then 'Symbol'
        else {{ type }}
    end
{%- endmacro %}


{% macro gimbal_edge_type(type, src_type) -%}
    case
        when {{ type }} in ('REQUIRES', 'RESOLVES_TO') then 'DEPENDS_ON'
        -- Gimbal's CONTAINS is a tree, in which a file's only parent is its folder.
        when {{ type }} = 'CONTAINS' and {{ src_type }} in ('Solution', 'Project', 'OdooModule')
            then 'INCLUDES'
        else {{ type }}
    end
{%- endmacro %}
