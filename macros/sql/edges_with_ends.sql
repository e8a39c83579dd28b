{% macro edges_with_ends() -%}
    select
        edges.type,
        sources.type as src_type,
        sources.path as src_path,
        sources.name as src_name,
        targets.type as dst_type,
        targets.path as dst_path,
        targets.name as dst_name
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
    inner join {{ ref('kb_nodes') }} as targets on edges.dst_id = targets.id
{%- endmacro %}
