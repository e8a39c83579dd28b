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


{% macro infer_results(expression_values) -%}
with results as (
    select * from {{ ref('int_results') }}
    where value_id is not null
),

parts as (
    select expression_id, unnest(term) as part from {{ expression_values }}
    where expression_id in (select value_id from results)
),

inferred as (
    select expression_id, list_sort(list(distinct part))[:{{ max_term_size() }}] as term
    from parts
    group by expression_id
)

select
    results.result_id,
    if(
        results.arguments is null,
        inferred.term,
        {{ substitute('inferred.term', 'results.arguments') }}
    ) as result
from results
inner join inferred on results.value_id = inferred.expression_id
{%- endmacro %}


{% macro walk_again(last_values, inferred, last_choices, older_choices=none) -%}
with recursive stale as materialized (
    {{ stale_expressions(last_values, last_choices, older_choices) }}
),

settled as not materialized (
    select * exclude (is_fresh) from {{ last_values }}
    where expression_id not in (select expression_id from stale)
),

stale_steps as (
    select * from {{ ref('int_steps') }}
    where expression_id in (select expression_id from stale)
),

-- All that follows a stale step is stale too, so only the first needs picking out.
starts as (
    {{ take_step('settled', 'stale_steps', last_choices, inferred) }}
),

walk as (
    {{ walk('starts', last_choices, inferred) }}
)

select *, false as is_fresh from settled
union all
select *, true as is_fresh from walk
{%- endmacro %}
