{% macro walk(starts, steps, transitions, results) -%}
    {%- set filling = 'list_concat(walk.term, steps.type_arguments)' -%}
    -- Packed into one row, the starts look few. DuckDB then hashes each level's rows, and not
    -- all the steps again at every level.
    select unnest(packed, max_depth := 2) from (select list(starts) as packed from {{ starts }} as starts)
    -- A step's receiver was written before it, so there is no cycle.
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
                results.value_id,
                if(
                    {{ has_slot('results.result') }},
                    list_filter(
                        {{ substitute('results.result', filling) }},
                        lambda _part: _part.entity_id is not null
                    )[:{{ max_term_size() }}],
                    results.result
                ) as term
            from walk
            inner join {{ steps }} as steps on walk.expression_id = steps.receiver_id
            inner join {{ transitions }} as transitions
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
