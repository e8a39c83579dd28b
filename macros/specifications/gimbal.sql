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


{% macro gimbal_edge_type(type) -%}
    if({{ type }} in ('REQUIRES', 'RESOLVES_TO'), 'DEPENDS_ON', {{ type }})
{%- endmacro %}
