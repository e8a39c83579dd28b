{#
    An expression's type can wait for an inferred result or for a choice of overload, and those
    wait for the types of other expressions. dbt cannot loop over models, so this fixed point is
    unrolled into four rounds. Each evaluates again only what the last one made stale.
#}

{% macro stale_expressions(last_values, inferred, last_overloads, older_overloads) -%}
    with recursive steps as not materialized (
        select expression_id, receiver_id, call_id from {{ ref('int_steps') }}
    ),

    changed_calls as (
        {% if older_overloads -%}
        select call_id
        from {{ last_overloads }} as newer
        full join {{ older_overloads }} as older using (call_id)
        where
            newer.function_ids is distinct from older.function_ids
            or newer.type_arguments is distinct from older.type_arguments
        {%- else -%}
        -- Round 1 was evaluated before any overload or type argument was chosen.
        select call_id from {{ last_overloads }}
        where is_overloadable or type_arguments is not null
        {%- endif %}
    ),

    changed_values as (
        select inferred_from_id from {{ inferred }}
        where has_changed
    ),

    -- What changed, and the rest of each chain after it.
    stale as (
        (
            select expression_id from steps
            where call_id in (select call_id from changed_calls)
            union all
            select expression_id from {{ last_values }}
            where inferred_from_id in (select inferred_from_id from changed_values)
            union all
            select expression_id from precedences
            where not is_settled
        )
        union
        select steps.expression_id
        from stale
        inner join steps on stale.expression_id = steps.receiver_id
    )

    select * from stale
{%- endmacro %}


{% macro walk_again(last_values, inferred, last_overloads, older_overloads=none, is_last=false) -%}
-- A name that is read means the first place that has it, which only shows once all are walked. For
-- a name that is called, the choice among overloads settles this.
with recursive precedences as materialized (
    select
        sought.expression_id,
        max(found.precedence) as precedence,
        count(distinct found.precedence) = 1 as is_settled
    from {{ ref('int_steps') }} as sought
    left join (select * from {{ last_values }} where precedence is not null) as found
        on sought.expression_id = found.expression_id
    where sought.precedence = 1 and not {{ in_space('sought.spaces', call_space()) }}
    group by sought.expression_id
),

stale as materialized (
    {{ stale_expressions(last_values, inferred, last_overloads, older_overloads) }}
),

unchanged as not materialized (
    select * from {{ last_values }}
    where expression_id not in (select expression_id from stale)
),

stale_steps as materialized (
    select steps.* from {{ ref('int_steps') }} as steps
    left join precedences on steps.expression_id = precedences.expression_id
    where
        steps.expression_id in (select expression_id from stale)
        and coalesce(steps.precedence >= precedences.precedence, true)
),

-- All that follows a stale step is stale too, so the walk needs no other step.
starts as (
    {{ take_step('unchanged', 'stale_steps', last_overloads, inferred, is_last) }}
),

walk as (
    {{ walk('starts', 'stale_steps', last_overloads, inferred, is_last) }}
)

select * from unchanged
union all
(select * from walk order by expression_id)
{%- endmacro %}
