{# Queries for a model's `reach`: the files whose rows a change in a shared input can alter. #}

{% macro whole_if(condition) -%}
    select 1 from changed where {{ condition }}
{%- endmacro %}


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


{% macro calls_reach() -%}
    {{ return({
        'int_constructors': files_with_value('target_id', 'select type_id from changed'),
        'int_entities': files_with_value('target_id', '
            select entity_id from changed
            union
            select type_id from int_constructors semi join changed using (entity_id)
        '),
    }) }}
{%- endmacro %}


{% macro references_reach() -%}
    {%- set entities = 'select entity_id from changed' -%}
    {%- set users = files_using_changed_entities('target_id') -%}
    {%- set types = 'select type_id from changed' -%}
    {{ return({
        'int_entities': users ~ ' union ' ~ files_with_value('head_id', entities),
        'int_constructors': files_with_value('head_id', types),
        'int_signatures': files_with_value('head_id', entities),
    }) }}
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


{% macro files_of(ids) -%}
    select {{ file_of('id') }} from ({{ ids }}) as found (id)
{%- endmacro %}


{# Searching every file's words for many names takes longer than counting them afresh. #}
{% macro files_with_changed_words() -%}
    select file_id from stg_files
    where (select count(*) from changed) > 20 or blob_key in (
        select blob_key from raw.words semi join (from changed limit 20) on contains(words, word)
    )
{%- endmacro %}


{# The files with an expression that stands for one of these functions, or for its type. #}
{% macro files_calling(value_table, functions) -%}
    select {{ file_of('expression_id') }} from {{ value_table }}
    where head_id in (
        {{ functions }}
        union select type_id from int_constructors where entity_id in ({{ functions }})
    )
{%- endmacro %}


{# A name can be reached under that of any alias that leads to it. A local one stays in its file. #}
{% macro files_naming_changed_bindings(condition) -%}
    with recursive aliases as materialized (
        select bindings.name, unnest(targets.names) as target_name
        from int_bindings_used as bindings
        inner join int_path_starts_shared as targets on bindings.target_id = targets.path_id
    ),

    affected as (
        select changed.name, functions.file_id as only_in
        from changed
        left join (from int_definitions where role = 'function') as functions
            on changed.container_id = functions.definition_id
        union
        select aliases.name, affected.only_in
        from affected inner join aliases on affected.name = aliases.target_name
    )

    select paths.file_id
    from (
        select {{ file_of('path_id') }} as file_id, unnest(names) as name
        from int_path_starts where {{ condition }}
    ) as paths
    inner join affected on paths.name = affected.name
    where coalesce(affected.only_in = paths.file_id, true)
{%- endmacro %}


{% macro files_naming(entity_column) -%}
    select {{ file_of('path_id') }} from int_paths_resolved
    where entity_id in (select {{ entity_column }} from changed)
{%- endmacro %}


{% macro changed_inclusions() -%}
    select path_id from changed semi join int_inclusions using (path_id)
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
