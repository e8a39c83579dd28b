{% macro assumptions(viable) -%}
    {%- set max_spread = 16 -%}
    with calls as (
        select
            call_id,
            range(coalesce(min(arity), {{ max_spread }})) as positions,
            flatten(list(typed_positions)) as typed,
            flatten(list(sure_positions)) as sure,
            flatten(list(unverified_positions)) as unverified
        from {{ viable }}
        where is_contested
        group by call_id
        having count(*) > 1 and not bool_and(is_library)
    ),

    -- An outside type whose bases no stub gives is as good as unknown, unless an overload names it.
    doubts as (
        select
            call_id,
            unnest(list_filter(
                positions,
                lambda _n: _n not in typed or (_n in unverified and _n not in sure)
            )) as position
        from calls
    ),

    arguments as (
        select doubts.*, written.keyword
        from doubts
        left join (select * from {{ ref('stg_code_arguments') }} where not is_type) as written
            on doubts.call_id = written.call_id and doubts.position = written.position
    )

    select
        callers.call_id,
        callers.function_id,
        bit_xor(hash(
            arguments.position,
            parameters.is_variadic,
            list_transform(
                {{ substitute('parameters.term', 'callers.filling') }},
                lambda _part: (_part.place, coalesce(_part.slot, _part.entity_id::varchar))
            )
        )) as assumption
    from (
        select distinct on (call_id, function_id) * from {{ viable }} order by owner_id, filling
    ) as callers
    inner join arguments on callers.call_id = arguments.call_id
    inner join {{ ref('int_parameters') }} as parameters
        on callers.function_id = parameters.function_id
    where {{ parameter_takes_argument() }}
    group by callers.call_id, callers.function_id
{%- endmacro %}
