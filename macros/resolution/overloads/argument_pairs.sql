{% macro argument_pairs(candidates, expression_values) -%}
    with passed as materialized (
        {{ passed_arguments(candidates, expression_values) }}
    ),

    -- An array may stand for all the arguments of a variadic parameter.
    readings as (
        select *, false as is_spread from passed
        union all
        select
            passed.* replace (
                list_filter(passed.given, lambda _part: _part.place = '0')[1].entity_id as given_id,
                {{ moved('passed.given', "'0'", "''") }} as given
            ),
            true as is_spread
        from passed
        left join {{ ref('int_type_traits') }} as traits on passed.given_id = traits.entity_id
        where
            passed.may_spread
            and (traits.is_array or passed.given_id = {{ library_key('passed.family', "'Array'") }})
    ),

    alternatives as (
        select *, unnest({{ heads('wanted') }}) as wanted_head from readings
    ),

    compared as (
        select
            alternatives.*,
            ancestors.depth,
            ancestors.arguments as upcast,
            -- A function or a closure has no declared type, so it fits by its signature.
            if(
                alternatives.given_signature is not null
                or alternatives.given_id = {{ library_key('alternatives.family', "'Function'") }},
                function_types.signature,
                null
            ) as wanted_signature
        from alternatives
        left join {{ ref('int_ancestors') }} as ancestors
            on
                alternatives.given_id = ancestors.type_id
                and alternatives.wanted_head.entity_id = ancestors.ancestor_id
        left join {{ ref('int_signatures') }} as function_types
            on alternatives.wanted_head.entity_id = function_types.entity_id
    )

    -- Both sides are brought to one type, so that their places correspond.
    select
        call_id,
        function_id,
        family,
        has_reified_generics,
        is_contested,
        deduces_all,
        position,
        is_spread,
        argument_type_id,
        given_id,
        wanted_head,
        wanted_signature is not null or depth is not null or given_id = wanted_head.entity_id
            as is_aligned,
        case
            when wanted_signature is not null then coalesce(given_signature, given)
            when upcast is null or wanted_head.slot is not null then given
            else {{ substitute('upcast', 'given') }}
        end as given,
        if(wanted_signature is null, wanted, {{ substitute('wanted_signature', 'wanted') }})
            as wanted,
        list_filter(
            if(wanted_signature is null, declared, {{ substitute('wanted_signature', 'declared') }}),
            lambda _part: _part.slot is not null
        ) as holes
    from compared
{%- endmacro %}
