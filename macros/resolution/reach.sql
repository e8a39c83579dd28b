{# Queries for a model's `reach`: the files whose rows a change in a shared input can alter. #}

{% macro walk_reach(value_tables, inferred=none) -%}
    {%- set reach = {'int_transitions': files_stepping(value_tables, 'changes.int_transitions')} -%}
    {%- for results in ['int_results', inferred] if results -%}
        {%- do reach.update({results: files_stepping(
            value_tables,
            '(from int_transitions where result_id in (select result_id from changes.' ~ results ~ '))'
        )}) -%}
    {%- endfor -%}
    {{ return(reach) }}
{%- endmacro %}


{% macro files_stepping(value_tables, transitions) -%}
    with changed as materialized (
        select owner_id, name_key from {{ transitions }}
    ),

    asked as (
        select
            steps.expression_id,
            receivers.head_id as owner_id,
            unnest([steps.name_key, steps.shifted_key]) as name_key
        from (from {{ value_tables | join(' union all from ') }}) as receivers
        inner join int_steps as steps on receivers.expression_id = steps.receiver_id
        where receivers.head_id in (select owner_id from changed)
    )

    select {{ file_of('expression_id') }} from asked
    semi join changed using (owner_id, name_key)
{%- endmacro %}


{% macro calls_reach() -%}
    {{ return({
        'int_constructors': files_with_value('target_id', 'select type_id from changes.int_constructors'),
        'int_entities': files_with_value('target_id', '
            select entity_id from changes.int_entities
            union
            select type_id from int_constructors semi join changes.int_entities using (entity_id)
        '),
    }) }}
{%- endmacro %}


{% macro references_reach() -%}
    {{ return({'int_entities': files_using_changed_entities('target_id')}) }}
{%- endmacro %}


{% macro unresolved_reach() -%}
    {%- set files -%}
        {{ files_using_changed_entities('abs(head_id)') }}
        union
        select file_id from int_references
        where name in (
            select name from changes.int_entities
            where node_id is not null
            group by name
            having sum(change) != 0
        )
    {%- endset -%}
    {{ return({
        'int_entities': files,
        'int_type_traits': files_with_value('abs(head_id)', 'select entity_id from changes.int_type_traits'),
    }) }}
{%- endmacro %}


{% macro files_using_changed_entities(value_column) -%}
    {%- set entities = 'select entity_id from changes.int_entities' -%}
    {{ files_with_value(value_column, entities) }}
    union
    select file_id from int_references where target_id in ({{ entities }})
{%- endmacro %}


{% macro files_with_value(column, ids) -%}
    select {{ file_of('expression_id') }} from int_values_round_4 where {{ column }} in ({{ ids }})
{%- endmacro %}
