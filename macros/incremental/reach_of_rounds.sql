{# The files whose values or choices of overloads a change in a shared input can alter. #}

{% macro walk_reach(value_tables, inferred=none) -%}
    {%- set reach = {'int_transitions': files_stepping(value_tables, 'changed')} -%}
    {%- for results in ['int_results', inferred] if results -%}
        {%- do reach.update({results: files_stepping(
            value_tables,
            '(from int_transitions where result_id in (select result_id from changed))'
        )}) -%}
    {%- endfor -%}
    {{ return(reach) }}
{%- endmacro %}


{% macro files_stepping(value_tables, transitions) -%}
    with stepped as materialized (
        select owner_id, name_key from {{ transitions }}
    ),

    asked as (
        select
            steps.expression_id,
            receivers.head_id as owner_id,
            unnest([steps.name_key, steps.extension_key]) as name_key
        from (from {{ value_tables | join(' union all from ') }}) as receivers
        inner join int_steps as steps on receivers.expression_id = steps.receiver_id
        where receivers.head_id in (select owner_id from stepped)
    )

    select {{ file_of('expression_id') }} from asked
    semi join stepped using (owner_id, name_key)
{%- endmacro %}


{# Calling a type or its instance may run a function from another file. #}
{% macro call_results_by_file() -%}
    {%- set runners -%}
        select unnest([entity_id, operator_id]) from int_constructors
        where {{ in_keys(file_of('type_id')) }}
    {%- endset -%}
    {%- set reach, needs = {}, {} -%}
    {%- for model, id in [('int_entities', 'entity_id'), ('int_parameters', 'function_id')] -%}
        {%- do reach.update({model: files_of(
            'select ' ~ id ~ ' from changed union all select type_id from int_constructors '
            ~ 'where coalesce(entity_id, operator_id) in (select ' ~ id ~ ' from changed)'
        )}) -%}
        {%- do needs.update({model: in_keys(file_of(id)) ~ ' or ' ~ id ~ ' in (' ~ runners ~ ')'}) -%}
    {%- endfor -%}
    {{ return({
        'key': file_of('owner_id'),
        'by_key': {'int_path_targets': file_of('entity_id')},
        'reach': reach,
        'needs_only': needs,
    }) }}
{%- endmacro %}


{# The files with an expression that stands for one of these functions, or for its type. #}
{% macro files_calling(value_table, functions) -%}
    select {{ file_of('expression_id') }} from {{ value_table }}
    where head_id in (
        {{ functions }}
        union select type_id from int_constructors where entity_id in ({{ functions }})
    )
{%- endmacro %}


{# The files in which one of these calls has a choice to make, or had one. #}
{% macro files_choosing(value_table, overloads, calls) -%}
    with touched as materialized ({{ calls }}),

    callees as (
        select expression_id, head_id from {{ value_table }}
        where expression_id in (select callee_id from stg_code_calls semi join touched using (call_id))
    )

    select {{ file_of('call_id') }} from {{ overloads }} semi join touched using (call_id)
    union
    select {{ file_of('expression_id') }} from callees
    where head_id in (
        select function_id from int_functions
        union all
        select type_id from int_constructors semi join int_functions on entity_id = function_id
    )
{%- endmacro %}


{# The calls that have a changed expression as their callee, its receiver, or an argument. #}
{% macro calls_of_expressions() -%}
    select call_id from stg_code_arguments semi join changed using (expression_id)
    union all
    select call_id from stg_code_calls
    where callee_id in (
        select expression_id from changed
        union all
        select expression_id from stg_code_expressions
        where receiver_id in (select expression_id from changed)
    )
{%- endmacro %}
