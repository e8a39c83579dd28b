{% macro walk(starts, steps, choices=none, inferred=none, is_last=false) -%}
    {{ as_hash_build_side(starts) }}
    -- A step's receiver was written before it, so there is no cycle.
    union
    (
        {{ take_step('walk', steps, choices, inferred, is_last) }}
        union all
        {{ narrow('walk') }}
    )
{%- endmacro %}


{% macro take_step(receivers, steps, choices, inferred, is_last) -%}
    {%- set result = 'coalesce(inferred.result, results.result)' if inferred else 'results.result' -%}
    {%- set filling = 'list_concat(asked.term, choices.type_arguments)' if choices else 'asked.term' -%}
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
                asked.expression_id,
                if(
                    results.target_id != asked.head_id,
                    coalesce(transitions.alternative_id, asked.head_id),
                    null
                ) as owner_id,
                results.target_id,
                transitions.position,
                results.is_extension,
                results.valued_by_id,
                if(
                    {{ has_slot(result) }},
                    list_filter(
                        {{ substitute(result, filling) }},
                        lambda _part: _part.entity_id is not null
                    )[:{{ max_term_size() }}],
                    {{ result }}
                ) as term
            from ({{ as_hash_build_side('(' ~ step_lookups(receivers, steps) ~ ')') }}) as asked
            inner join {{ ref('int_transitions') }} as transitions
                on asked.owner_id = transitions.owner_id and asked.name_key = transitions.name_key
            inner join {{ ref('int_results') }} as results
                on transitions.result_id = results.result_id
            {% if choices -%}
            left join {{ choices }} as choices on asked.call_id = choices.call_id
            left join {{ inferred }} as inferred on results.result_id = inferred.result_id
            {% endif -%}
            where
                transitions.spaces & asked.spaces > 0
                and coalesce(list_contains(results.visible_in, asked.unit_key), true)
                and coalesce(asked.arity between results.min_arity and results.max_arity, true)
                {% if choices -%}
                and coalesce(list_contains(choices.function_ids, results.function_id), true)
                and (asked.name_key != hash('()') or choices.has_unknown_result is not true)
                {%- endif %}
                {% if is_last -%}
                -- No round is left to choose among overloads that this one meets for the first time.
                and (choices.call_id is not null or asked.call_id is null or not coalesce(
                    results.function_id in (
                        select function_id from {{ ref('int_functions') }} where has_rival_result
                    ),
                    false
                ))
                {%- endif %}
        )
    )
{%- endmacro %}


{% macro step_lookups(receivers, steps) -%}
    {%- set sides = '(' ~ instance_space() ~ ' | ' ~ static_space() ~ ')' -%}
    select
        steps.expression_id,
        if(
            steps.spaces & {{ sides }} = {{ sides }},
            steps.spaces - if(
                {{ is_class_or_pointer('receivers.term') }},
                {{ instance_space() }},
                {{ static_space() }}
            ),
            steps.spaces
        ) as spaces,
        steps.unit_key,
        steps.call_id,
        receivers.head_id,
        receivers.term,
        if(steps.takes_any_receiver, 0, receivers.head_id) as owner_id,
        coalesce(if(receivers.is_extension, steps.shifted_key, null), steps.name_key) as name_key,
        steps.arity + receivers.is_extension::integer as arity
    from {{ receivers }} as receivers
    inner join {{ steps }} as steps on receivers.expression_id = steps.receiver_id
    where receivers.head_id is not null
{%- endmacro %}


{#
    DuckDB hashes the side of a join that it takes for smaller, anew at each level of a recursion.
    Rows that pass through one list count as one, so they are hashed, and the tables only probed.
#}
{% macro as_hash_build_side(rows) -%}
    select unnest(packed, max_depth := 2) from (select list(given) as packed from {{ rows }} as given)
{%- endmacro %}
