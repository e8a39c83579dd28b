{% macro stale_expressions(last_values, last_choices, older_choices) -%}
    with recursive steps as not materialized (
        select expression_id, receiver_id, call_id from {{ ref('int_steps') }}
    ),

    changed_choices as (
        {% if older_choices -%}
        select call_id
        from {{ last_choices }} as newer
        full join {{ older_choices }} as older using (call_id)
        where
            newer.function_ids is distinct from older.function_ids
            or newer.type_arguments is distinct from older.type_arguments
        {%- else -%}
        select choices.call_id
        from {{ last_choices }} as choices
        inner join {{ ref('int_entities') }} as functions
            on choices.function_ids[1] = functions.entity_id
        where functions.is_overloadable or choices.type_arguments is not null
        {%- endif %}
    ),

    changed_values as (
        select expression_id from {{ last_values }}
        where is_fresh and head_id is not null
    ),

    stale as (
        (
            select expression_id from steps
            where call_id in (select call_id from changed_choices)
            union all
            select expression_id from {{ last_values }}
            where value_id in (select expression_id from changed_values)
        )
        union
        select steps.expression_id
        from stale
        inner join steps on stale.expression_id = steps.receiver_id
    )

    select * from stale
{%- endmacro %}


{% macro walk_again(last_values, last_choices, older_choices=none) -%}
with recursive stale as materialized (
    {{ stale_expressions(last_values, last_choices, older_choices) }}
),

stale_steps as materialized (
    select steps.*, choices.function_ids, choices.type_arguments
    from {{ ref('int_steps') }} as steps
    semi join stale on steps.expression_id = stale.expression_id
    left join {{ last_choices }} as choices on steps.call_id = choices.call_id
),

-- Every level of the walk scans its inputs again, so they are cut down first.
asked as materialized (
    select * from {{ ref('int_transitions') }}
    where name_key in (select unnest([name_key, shifted_key]) from stale_steps)
),

asked_results as materialized (
    select * from {{ ref('int_results') }}
    where result_id in (select result_id from asked)
),

inferred as (
    select expression_id, list_sort(list(distinct part))[:{{ max_term_size() }}] as term
    from (
        select expression_id, unnest(term) as part from {{ last_values }}
        where expression_id in (select value_id from asked_results)
    )
    group by expression_id
),

known_results as materialized (
    select
        results.* exclude (arguments) replace (case
            when inferred.term is null then results.result
            when results.arguments is null then inferred.term
            else {{ substitute('inferred.term', 'results.arguments') }}
        end as result)
    from asked_results as results
    left join inferred on results.value_id = inferred.expression_id
),

settled as not materialized (
    select * exclude (is_fresh) from {{ last_values }}
    where expression_id not in (select expression_id from stale)
),

starts as (
    select * from settled
    where expression_id in (select receiver_id from stale_steps)
),

walk as (
    {{ walk('starts', 'stale_steps', 'asked', 'known_results') }}
)

select *, false as is_fresh from settled
union all
select *, true as is_fresh from walk
where expression_id in (select expression_id from stale)
{%- endmacro %}
