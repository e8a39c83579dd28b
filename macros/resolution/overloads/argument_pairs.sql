{% macro argument_pairs(candidates, expression_values) -%}
    {%- set element = place_of('first_argument') -%}
    with passed as materialized (
        {{ passed_arguments(candidates, expression_values) }}
    ),

    -- An array can be read in two ways: as one argument of a variadic parameter, or as all of them.
    readings as (
        select *, false as is_spread from passed
        union all
        select
            passed.* replace (
                list_filter(
                    passed.argument_type, lambda _part: _part.place = {{ element }}
                )[1].entity_id as argument_head_id,
                {{ move_subterm('passed.argument_type', from_place=element) }} as argument_type
            ),
            true as is_spread
        from passed
        left join {{ ref('int_type_traits') }} as traits
            on passed.argument_head_id = traits.entity_id
        where
            passed.may_spread and (
                traits.is_array
                or passed.argument_head_id = {{ library_key('passed.family', "'Array'") }}
            )
    ),

    -- A parameter of a union type takes the argument as any one of its types.
    by_head as (
        select *, unnest({{ heads('parameter_type') }}) as parameter_head from readings
    ),

    compared as (
        select
            by_head.*,
            ancestors.depth,
            ancestors.arguments as upcast,
            -- A function or a closure has no declared type, so it fits by its signature.
            if(
                by_head.argument_signature is not null
                or by_head.argument_head_id = {{ library_key('by_head.family', "'Function'") }},
                function_types.signature,
                null
            ) as parameter_signature
        from by_head
        left join {{ ref('int_ancestors') }} as ancestors
            on
                by_head.argument_head_id = ancestors.type_id
                and by_head.parameter_head.entity_id = ancestors.ancestor_id
        left join {{ ref('int_signatures') }} as function_types
            on by_head.parameter_head.entity_id = function_types.entity_id
    )

    -- Both sides are brought to one type, so that their places correspond: a `List<Tree>` that
    -- is passed as an `Iterable<T>` becomes an `Iterable<Tree>`. `is_aligned` says if this worked.
    select
        call_id,
        function_id,
        family,
        has_reified_generics,
        needs_ranking,
        infers_owner_arguments,
        position,
        is_spread,
        alternative_id,
        argument_head_id,
        parameter_head,
        parameter_signature is not null
        or depth is not null
        or argument_head_id = parameter_head.entity_id as is_aligned,
        case
            when parameter_signature is not null then coalesce(argument_signature, argument_type)
            when upcast is null or parameter_head.slot is not null then argument_type
            else {{ substitute('upcast', 'argument_type') }}
        end as argument_type,
        if(
            parameter_signature is null,
            parameter_type,
            {{ substitute('parameter_signature', 'parameter_type') }}
        ) as parameter_type,
        list_filter(
            if(
                parameter_signature is null,
                declared_type,
                {{ substitute('parameter_signature', 'declared_type') }}
            ),
            lambda _part: _part.slot is not null
        ) as type_parameters
    from compared
{%- endmacro %}
