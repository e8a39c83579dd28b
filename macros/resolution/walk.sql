{% macro walk_expressions(earlier_values=none, earlier_choices=none) -%}
with recursive
{% if earlier_values -%}
inferred as (
    select
        expression_id,
        list_sort(list(distinct part))[:{{ max_term_size() }}] as term
    from (
        select expression_id, unnest(term) as part from {{ earlier_values }}
        where expression_id in (select value_id from {{ ref('int_transitions') }})
    )
    group by expression_id
),

transitions as materialized (
    select transitions.* exclude (value_id, arguments) replace (coalesce(
        transitions.result,
        if(
            transitions.arguments is null,
            inferred.term,
            {{ substitute('inferred.term', 'transitions.arguments') }}
        )
    ) as result)
    from {{ ref('int_transitions') }} as transitions
    left join inferred on transitions.value_id = inferred.expression_id
),

steps as materialized (
    select steps.*, choices.function_ids, choices.type_arguments
    from {{ ref('int_steps') }} as steps
    left join {{ earlier_choices }} as choices on steps.call_id = choices.call_id
),
{%- else -%}
transitions as (
    select * from {{ ref('int_transitions') }}
),

steps as (
    select *, null::bigint[] as function_ids, {{ empty_term() }} as type_arguments
    from {{ ref('int_steps') }}
),
{%- endif %}

-- A step's receiver was written before it, so there is no cycle.
walk as (
    select
        expression_id,
        null::bigint as owner_id,
        target_id,
        0 as position,
        false as is_extension,
        head_id,
        term
    from {{ ref('int_roots') }}
    union
    select
        expression_id,
        owner_id,
        target_id,
        position,
        is_extension,
        head.entity_id as head_id,
        if(head is null, null, list_prepend(head, arguments)) as term
    from (
        select
            * exclude (term),
            -- A member of unknown type keeps its row, since its target is known.
            unnest(list_resize({{ heads('term') }}, greatest(len({{ heads('term') }}), 1))) as head,
            {{ type_arguments('term') }} as arguments
        from (
            select
                * exclude (template, filling),
                list_filter(
                    {{ substitute('template', 'filling') }},
                    lambda _part: _part.entity_id is not null
                )[:{{ max_term_size() }}] as term
            from (
                select
                    steps.expression_id,
                    if(transitions.target_id != walk.head_id, walk.head_id, null) as owner_id,
                    transitions.target_id,
                    coalesce(transitions.position, 0)::integer as position,
                    coalesce(transitions.is_extension, false) as is_extension,
                    coalesce(steps.template, transitions.result) as template,
                    list_concat(walk.term, steps.type_arguments) as filling
                from walk
                inner join steps on walk.expression_id = steps.receiver_id
                left join transitions
                    on
                        walk.head_id = transitions.owner_id
                        and coalesce(if(walk.is_extension, steps.shifted_key, null), steps.name_key)
                        = transitions.name_key
                where
                    walk.head_id is not null
                    and (steps.template is not null or (
                        transitions.spaces & steps.spaces > 0
                        and coalesce(list_contains(steps.function_ids, transitions.function_id), true)
                        and coalesce(
                            steps.arity + walk.is_extension::integer
                            between transitions.min_arity and transitions.max_arity,
                            true
                        )
                    ))
            )
        )
    )
    where head is not null or target_id is not null
)

select * from walk
where expression_id > 0
{%- endmacro %}
