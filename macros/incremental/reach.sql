{# Queries for a model's `reach`: the files whose rows a change in a shared input can alter. #}

{% macro whole_if(condition) -%}
    select 1 from changed where {{ condition }}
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
