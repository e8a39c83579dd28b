{#
    The evaluation of expressions. `a.b().c` is a chain of steps, and each level of this recursion
    takes every chain one step further, from the types of a step's receiver to its own.
#}
{% macro walk(starts, steps, overloads=none, inferred=none, is_last=false) -%}
    {{ as_hash_build_side(starts) }}
    -- A step's receiver was written before it, so there is no cycle.
    union
    (
        {{ take_step('walk', steps, overloads, inferred, is_last) }}
        union all
        {{ narrow('walk') }}
    )
{%- endmacro %}


{#
    One step: look up (receiver's type, name) in `int_transitions`, then put the receiver's type
    arguments into the result. Round 1 has no `overloads` and no `inferred` results yet.
    `carried` names a further column that each step takes over from its receiver.
#}
{% macro take_step(receivers, steps, overloads, inferred, is_last, carried=none) -%}
    {%- set result = 'coalesce(inferred.result, results.result)' if inferred else 'results.result' -%}
    {%- set substitution =
        'list_concat(lookups.term, overloads.type_arguments)' if overloads else 'lookups.term'
    -%}
    select
        * exclude (head, arguments),
        head.entity_id as head_id,
        if(head is null, null, list_prepend(head, arguments)) as term
    from (
        select
            * exclude (term),
            -- Each type of a union gets a row. A member of unknown type keeps one too, since its
            -- target is known.
            unnest(if(len(term) > 1, {{ heads('term') }}, [term[1]])) as head,
            {{ type_arguments('term') }} as arguments
        from (
            select
                lookups.expression_id,
                -- The type that has the member. A name that leads to itself has none.
                if(
                    results.target_id != lookups.head_id,
                    coalesce(transitions.alternative_id, lookups.head_id),
                    null
                ) as owner_id,
                results.target_id,
                transitions.position,
                results.is_extension,
                results.inferred_from_id,
                lookups.precedence,
                {{ 'lookups.' ~ carried ~ ',' if carried }}
                if(
                    {{ has_slot(result) }},
                    list_filter(
                        {{ substitute(result, substitution) }},
                        lambda _part: _part.entity_id is not null
                        -- A method that is reached through its class still means an instance by `Self`.
                        and _part.place != {{ place_of('self') }} || {{ place_of('class_mark') }}
                    )[:{{ max_term_size() }}],
                    {{ result }}
                ) as term
            from ({{ as_hash_build_side('(' ~ step_lookups(receivers, steps, carried) ~ ')') }}) as lookups
            inner join {{ ref('int_transitions') }} as transitions
                on
                    lookups.owner_id = transitions.owner_id
                    and lookups.name_key = transitions.name_key
            inner join {{ ref('int_results') }} as results
                on transitions.result_id = results.result_id
            {% if overloads -%}
            left join {{ overloads }} as overloads on lookups.call_id = overloads.call_id
            left join {{ inferred }} as inferred on results.result_id = inferred.result_id
            {% endif -%}
            where
                {{ in_space('transitions.spaces', 'lookups.spaces') }}
                -- A method that one unit adds to another's type is seen only by the units that
                -- depend on it.
                and coalesce(list_contains(results.visible_in, lookups.unit_key), true)
                -- Each `coalesce` lets the steps through that are no call.
                and coalesce(lookups.arity between results.min_arity and results.max_arity, true)
                {% if overloads -%}
                and coalesce(list_contains(overloads.function_ids, results.function_id), true)
                and coalesce(list_contains(overloads.callee_ids, lookups.head_id), true)
                -- Overloads that tie and return different types give no type, rather than a guess.
                and (
                    lookups.name_key != hash({{ call_step() }})
                    or overloads.has_unknown_result is not true
                )
                {%- endif %}
                {% if is_last -%}
                -- No round is left to choose among overloads that only this one has found.
                and (overloads.call_id is not null or lookups.call_id is null or not coalesce(
                    results.function_id in (
                        select function_id from {{ ref('int_functions') }} where result_varies
                    ),
                    false
                ))
                {%- endif %}
        )
    )
{%- endmacro %}


{% macro step_lookups(receivers, steps, carried) -%}
    {%- set sides = '(' ~ instance_space() ~ ' | ' ~ static_space() ~ ')' -%}
    select
        steps.expression_id,
        -- A step that may mean a static or an instance member is settled by its receiver.
        if(
            steps.spaces & {{ sides }} = {{ sides }},
            steps.spaces - if(
                {{ is_class_or_pointer('receivers.term') }},
                {{ instance_space() }},
                {{ static_space() }}
            ),
            steps.spaces
        ) as spaces,
        steps.precedence,
        steps.unit_key,
        steps.call_id,
        receivers.head_id,
        receivers.term,
        {{ 'receivers.' ~ carried ~ ',' if carried }}
        if(steps.takes_any_receiver, {{ any_owner() }}, receivers.head_id) as owner_id,
        -- An extension method takes its receiver as a first argument, which shifts the others.
        coalesce(if(receivers.is_extension, steps.extension_key, null), steps.name_key) as name_key,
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
    select unnest(packed, max_depth := 2)
    from (select list(each_row) as packed from {{ rows }} as each_row)
{%- endmacro %}


{# The columns of `take_step` that say how a member was found, for a value that is no member. #}
{% macro without_member(target='null::bigint') -%}
    null::bigint as owner_id,
    {{ target }} as target_id,
    0 as position,
    false as is_extension,
    null::bigint as inferred_from_id,
    null::integer as precedence
{%- endmacro %}
