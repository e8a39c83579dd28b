{% macro walk(starts, steps, results) -%}
    {#- A step's receiver was written before it, so there is no cycle. -#}
    select * from {{ starts }}
    union
    select
        * exclude (head, arguments),
        head.entity_id as head_id,
        if(head is null, null, list_prepend(head, arguments)) as term
    from (
        select
            * exclude (term),
            -- A member of unknown type keeps its row, since its target is known.
            unnest(if(len(term) > 1, {{ heads('term') }}, [term[1]])) as head,
            {{ type_arguments('term') }} as arguments
        from (
            select
                steps.expression_id,
                if(results.target_id != walk.head_id, walk.head_id, null) as owner_id,
                results.target_id,
                transitions.position,
                results.is_extension,
                results.is_provisional,
                if(
                    {{ has_slot('results.result') }},
                    list_filter(
                        {{ substitute('results.result', 'list_concat(walk.term, steps.type_arguments)') }},
                        lambda _part: _part.entity_id is not null
                    )[:{{ max_term_size() }}],
                    results.result
                ) as term
            from walk
            inner join {{ steps }} as steps on walk.expression_id = steps.receiver_id
            inner join {{ ref('int_transitions') }} as transitions
                on
                    if(steps.takes_any_receiver, 0, walk.head_id) = transitions.owner_id
                    and coalesce(if(walk.is_extension, steps.shifted_key, null), steps.name_key)
                    = transitions.name_key
            inner join {{ results }} as results on transitions.result_id = results.result_id
            where
                walk.head_id is not null
                and transitions.spaces & steps.spaces > 0
                and coalesce(list_contains(steps.function_ids, results.function_id), true)
                and coalesce(
                    steps.arity + walk.is_extension::integer
                    between results.min_arity and results.max_arity,
                    true
                )
        )
    )
{%- endmacro %}


{% macro walk_again(earlier_values, earlier_choices) -%}
with recursive inferred as (
    select expression_id, list_sort(list(distinct part))[:{{ max_term_size() }}] as term
    from (
        select expression_id, unnest(term) as part from {{ earlier_values }}
        where expression_id in (select value_id from {{ ref('int_results') }})
    )
    group by expression_id
),

known_results as materialized (
    select
        results.* exclude (value_id, arguments) replace (case
            when inferred.term is null then results.result
            when results.arguments is null then inferred.term
            else {{ substitute('inferred.term', 'results.arguments') }}
        end as result)
    from {{ ref('int_results') }} as results
    left join inferred on results.value_id = inferred.expression_id
),

open_steps as materialized (
    select steps.*, choices.function_ids, choices.type_arguments
    from {{ ref('int_open_steps') }} as steps
    left join {{ earlier_choices }} as choices on steps.call_id = choices.call_id
),

settled as not materialized (
    select * from {{ ref('int_values_round_1') }}
    anti join {{ ref('int_open_steps') }} using (expression_id)
),

starts as (
    select * from settled
    where expression_id in (select receiver_id from open_steps)
),

walk as (
    {{ walk('starts', 'open_steps', 'known_results') }}
)

select * from settled
union all
select * from walk
semi join open_steps using (expression_id)
{%- endmacro %}
