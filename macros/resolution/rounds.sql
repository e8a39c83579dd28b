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


{% macro infer_results(expression_values, older_inferred=none) -%}
with results as (
    select unknown.*, definitions.value_id
    from (select * from {{ ref('int_results') }} where inferred_from_id is not null) as unknown
    inner join {{ ref('stg_code_definitions') }} as definitions
        on unknown.inferred_from_id = definitions.definition_id
),

parts as (
    select expression_id, unnest(term) as part from {{ expression_values }}
    where
        expression_id in (select value_id from results)
        -- A field that holds a descriptor gives whatever the descriptor decides.
        and not (
            head_id in (select entity_id from {{ ref('int_descriptors') }})
            and expression_id in (select value_id from results where is_field)
        )
),

-- A field that is assigned several types, or a function that returns several, has their union.
terms as (
    select expression_id, list_sort(list(distinct part))[:{{ max_term_size() }}] as term
    from parts
    group by expression_id
),

inferred as (
    select
        results.result_id,
        results.inferred_from_id,
        if(
            results.arguments is null,
            terms.term,
            {{ substitute('terms.term', 'results.arguments') }}
        ) as result
    from results
    inner join terms on results.value_id = terms.expression_id
)

{% if older_inferred -%}
select
    result_id,
    inferred_from_id,
    inferred.result,
    bool_or(inferred.result is distinct from older.result) over (partition by inferred_from_id)
        as has_changed
from inferred
-- A type that the last round had and this one lacks is a change too.
full join {{ older_inferred }} as older using (result_id, inferred_from_id)
{%- else -%}
select *, true as has_changed from inferred
{%- endif %}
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
select * from walk
{%- endmacro %}


{% macro inferred_by_file(expression_values, older_inferred=none) -%}
    {%- set key = file_of('inferred_from_id') -%}
    {%- set inputs = all_by(key, ['int_results'] + ([older_inferred] if older_inferred else [])) -%}
    {%- do inputs.update({
        expression_values: file_of('expression_id'), 'stg_code_definitions': 'file_id'
    }) -%}
    {{ return({'key': key, 'by_key': inputs}) }}
{%- endmacro %}
