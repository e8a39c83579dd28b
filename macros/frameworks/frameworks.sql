{# Stands for a piece of a string that cannot be read. #}
{% macro hole() -%}'{}'{%- endmacro %}


{#
    A `reach` for a large input, such as `int_definitions`, of a model that has no rows unless some
    rule on the topic has a use.
#}
{% macro if_any_use(topic) -%}
    select 1 from int_framework_uses where topic = '{{ topic }}' limit 1
{%- endmacro %}


{# Of all imports and paths, only those matter that bring fixtures into a file or a class. #}
{% macro fixtures_reach() -%}
    {%- set fixtures = "select definition_id from stg_test_parts where role = 'fixture'" -%}
    {{ return({
        'int_paths_resolved': whole_if(
            'entity_id in (' ~ fixtures ~ ') or path_id in (select path_id from stg_test_parts)'
        ),
        'stg_code_definitions': whole_if(
            'target_id in (select path_id from int_paths_resolved where entity_id in ('
            ~ fixtures ~ '))'
        ),
    }) }}
{%- endmacro %}


{# Where each use is written that may declare a route. #}
{% macro route_lines() -%}
    select use_id, file_id, line, last_line from {{ ref('int_framework_uses') }}
    union all
    select use_id, file_id, line, last_line from {{ ref('stg_listed_routes') }}
{%- endmacro %}
