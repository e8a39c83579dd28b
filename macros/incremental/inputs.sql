{# Parts of a model's `meta`, which tells `codekb build` how to update it. See docs/incremental.md. #}

{% macro all_by(key, models) -%}
    {%- set keys = {} -%}
    {%- for model in models -%}
        {%- do keys.update({model: key}) -%}
    {%- endfor -%}
    {{ return(keys) }}
{%- endmacro %}


{% macro in_keys(key) -%}
    {{ key }} in (from keys)
{%- endmacro %}


{% macro paths_of_nodes(id_column) -%}
    select path from kb_nodes where id in (select {{ id_column }} from changed)
{%- endmacro %}


{# For a test that looks at each edge together with its two nodes. #}
{% macro edge_by_edge() -%}
    {{ return({
        'by_key': {'kb_edges': 'src_id'},
        'reach': {'kb_nodes': '
            select id from changed
            union
            select src_id from kb_edges where dst_id in (select id from changed)
        '},
    }) }}
{%- endmacro %}


{# For a test that looks at each node or chunk together with those of the same path. #}
{% macro path_by_path() -%}
    {{ return({
        'by_key': {'kb_nodes': 'path'},
        'reach': {'kb_chunk_spans': paths_of_nodes('node_id')},
        'looks_up': ['kb_texts'],
    }) }}
{%- endmacro %}


{# A walk reads these two once for each step of its longest chain. #}
{% macro steps_need() -%}
    {{ return({
        'int_transitions': 'name_key in (select unnest([name_key, extension_key]) from int_steps)',
        'int_results': 'result_id in (select result_id from int_transitions)',
    }) }}
{%- endmacro %}
