{#
    For `put(x)` with `x` of unknown type, `put(int)` and `put(str)` each assume something else of
    `x`, and neither is better. Candidates are ranked only against those with the same assumption.
#}
{% macro assumptions(viable) -%}
    {#- A call with a spread argument has no known number of arguments. -#}
    {%- set max_spread = 16 -%}
    with calls as (
        select
            call_id,
            range(coalesce(min(arity), {{ max_spread }})) as positions,
            flatten(list(typed_positions)) as typed,
            flatten(list(partly_known_positions)) as partly_known,
            flatten(list(sure_positions)) as sure,
            flatten(list(unverified_positions)) as unverified
        from {{ viable }}
        where needs_ranking
        group by call_id
        having count(*) > 1 and not bool_and(is_library)
    ),

    -- An outside type whose bases no stub gives is as good as unknown, unless an overload names it.
    unknown_positions as (
        select
            call_id,
            unnest(list_filter(
                positions,
                lambda _n: _n not in typed or _n in partly_known
                or (_n in unverified and _n not in sure)
            )) as position
        from calls
    ),

    arguments as (
        select unknown.*, written.keyword
        from unknown_positions as unknown
        left join (select * from {{ ref('stg_code_arguments') }} where not is_type) as written
            on unknown.call_id = written.call_id and unknown.position = written.position
    )

    select
        candidates.call_id,
        candidates.function_id,
        bit_xor(hash(
            arguments.position,
            parameters.is_variadic,
            list_transform(
                {{ substitute('parameters.term', 'candidates.substitution') }},
                lambda _part: (_part.place, coalesce(_part.slot, _part.entity_id::varchar))
            )
        )) as assumption
    from (
        select distinct on (call_id, function_id) * from {{ viable }}
        order by owner_id, substitution
    ) as candidates
    inner join arguments on candidates.call_id = arguments.call_id
    inner join {{ ref('int_parameters') }} as parameters
        on candidates.function_id = parameters.function_id
    where {{ parameter_takes_argument() }}
    group by candidates.call_id, candidates.function_id
{%- endmacro %}
