{# The files whose references, resolved or not, a change in a shared input can alter. #}

{% macro calls_reach() -%}
    {%- set created = files_with_value('target_id', '
        select type_id from int_constructors semi join changed on entity_id = prototype_id
    ') -%}
    {{ return(dict(all_by(created, given('prototypes')), **{
        'int_constructors': files_with_value('target_id', 'select type_id from changed'),
        'int_entities': files_with_value('target_id', '
            select entity_id from changed
            union
            select type_id from int_constructors semi join changed using (entity_id)
        '),
    })) }}
{%- endmacro %}


{% macro changed_parameters_with_callers() -%}
    select 1 from changed
    where function_id in (
        select callee_id from int_passed_types
        union all
        select coalesce(entity_id, inherited_id) from int_constructors
        union all
        select entity_id from int_entities semi join int_overrides on node_id = src_id
    )
{%- endmacro %}


{% macro assumptions_reach() -%}
    {%- set holders -%}
        {{ files_of('select expression_id from changed') }}
        union
        {{ files_with_value('inferred_from_id', 'select field_id from changed') }}
    {%- endset -%}
    {{ return(dict(walk_reach(['int_assumed_values'], 'int_inferred_round_3'), int_held_types=holders)) }}
{%- endmacro %}


{% macro references_reach() -%}
    {%- set entities = 'select entity_id from changed' -%}
    {%- set users = files_using_changed_entities('target_id') -%}
    {%- set types = 'select type_id from changed' -%}
    {%- set declarers -%}
        {{ files_with_value('target_id', 'select prototype_id from changed') }}
        union
        {{ files_of('select call_id from int_calls_resolved semi join changed on target_id = prototype_id') }}
    {%- endset -%}
    {{ return(dict(all_by(declarers, given('prototypes')), **{
        'int_entities': users ~ ' union ' ~ files_with_value('head_id', entities),
        'int_constructors': files_with_value('head_id', types),
        'int_signatures': files_with_value('head_id', entities),
    })) }}
{%- endmacro %}


{% macro unresolved_reach() -%}
    {%- set files -%}
        {{ files_using_changed_entities(without_super('head_id')) }}
        union
        select file_id from int_references
        where name in (
            select name from changed
            where node_id is not null
            group by name
            having sum(change) != 0
        )
    {%- endset -%}
    {{ return({
        'int_entities': files,
        'int_type_traits': files_with_value(
            without_super('head_id'), 'select entity_id from changed'
        ),
        'int_file_modules': files_with_value(
            without_super('head_id'), 'select module_id from changed'
        ),
    }) }}
{%- endmacro %}


{% macro misfits_reach() -%}
    {%- set calls = "select file_id from int_calls_misfit where string_split(name, '.')[-1] in" -%}
    {%- set signed -%}
        {{ calls }} (select name from int_own_members semi join changed on entity_id = function_id)
        or function_id in (select function_id from changed)
        or owner_id in (select type_id from int_ancestors semi join changed on ancestor_id = function_id)
    {%- endset -%}
    {{ return({'int_own_members': calls ~ ' (select name from changed)', 'stg_signatures': signed}) }}
{%- endmacro %}


{% macro nodes_seeking_in_changed_entities() -%}
    select src_id
    from (select src_id, unnest(receiver_ids) as entity_id from int_references_unresolved)
    semi join changed using (entity_id)
{%- endmacro %}


{% macro files_using_changed_entities(value_column) -%}
    {%- set entities = 'select entity_id from changed' -%}
    {{ files_with_value(value_column, entities) }}
    union
    select file_id from int_references where target_id in ({{ entities }})
{%- endmacro %}


{% macro files_with_value(column, ids) -%}
    select {{ file_of('expression_id') }} from int_values_round_4 where {{ column }} in ({{ ids }})
{%- endmacro %}
