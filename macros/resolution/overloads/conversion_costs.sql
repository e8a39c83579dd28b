{# Adds up `conversion_cost`: from places to readings, to an argument's types, to a candidate. #}
{% macro conversion_costs(pairs) -%}
    {%- set head = place_of('head') -%}
    {%- set head_weight = 20 -%}
    -- Type arguments can only be compared where both sides were brought to one type.
    with places as (
        select
            * exclude (parameter_type),
            -- Those of the type arguments that the parameter fixes. An optional type holds itself.
            [
                _part.place for _part in parameter_type
                if _part.slot is null and regexp_full_match(_part.place, '[0-9]')
                and _part.entity_id != parameter_head.entity_id
            ] as wanted_places,
            unnest(list_prepend(
                parameter_head,
                list_filter(parameter_type, lambda _part: is_aligned and {{ is_compared('_part') }})
            )) as part
        from {{ pairs }}
        where needs_ranking
    ),

    -- Each part of the parameter's type, with each type that the argument has at that place.
    spelled_parts as (
        select
            * exclude (argument_type, type_parameters, part, wanted_places),
            part.place,
            part.entity_id as to_id,
            list_contains(type_parameters, part) as is_type_parameter,
            part.place = {{ head }} and list_contains(
                list_transform(argument_type, lambda _own: _own.place),
                {{ place_of('integer_literal_mark') }}
            ) as is_integer_literal,
            has_reified_generics and part.entity_id = argument_head_id and not list_has_all(
                list_transform(argument_type, lambda _own: _own.place), wanted_places
            ) as lacks_arguments,
            unnest(if(
                part.place = {{ head }},
                [argument_head_id],
                list_transform(
                    list_filter(argument_type, lambda _own: _own.place = part.place),
                    lambda _own: _own.entity_id
                )
            )) as from_id
        from places
    ),

    -- A typedef converts as the type that it stands for does.
    parts as (
        select
            spelled.* replace (
                coalesce(sources.underlying_id, spelled.from_id) as from_id,
                coalesce(targets.underlying_id, spelled.to_id) as to_id
            ),
            spelled.from_id != spelled.to_id and targets.type_id is not null as is_other_typedef
        from spelled_parts as spelled
        left join ({{ given_rows('typedefs') }}) as sources on spelled.from_id = sources.type_id
        left join ({{ given_rows('typedefs') }}) as targets on spelled.to_id = targets.type_id
    ),

    part_costs as (
        select
            parts.call_id,
            parts.function_id,
            parts.position,
            parts.is_spread,
            parts.alternative_id,
            parts.parameter_head,
            parts.place,
            -- The parameter asks for a certain type argument, and the argument's is not known. A
            -- primitive, such as a reference to a new variable, takes the one that is asked for.
            parts.lacks_arguments and target.is_primitive is false as is_partly_known,
            min({{ conversion_cost() }}) as cost
        from parts
        left join {{ ref('int_ancestors') }} as ancestors
            on parts.from_id = ancestors.type_id and parts.to_id = ancestors.ancestor_id
        left join {{ ref('int_conversions') }} as conversions
            on parts.from_id = conversions.from_id and parts.to_id = conversions.to_id
        left join {{ ref('int_type_traits') }} as source on parts.from_id = source.entity_id
        left join {{ ref('int_type_traits') }} as target on parts.to_id = target.entity_id
        left join {{ ref('int_type_traits') }} as bounds on target.bound_id = bounds.entity_id
        left join {{ ref('int_ancestors') }} as met_bounds
            on parts.from_id = met_bounds.type_id and target.bound_id = met_bounds.ancestor_id
        group by all
    ),

    -- A type counts for more than its arguments, unless one of those cannot fit. On a tie, an
    -- array stands for all the variadic arguments and not for the first.
    reading_costs as (
        select
            call_id,
            function_id,
            position,
            alternative_id,
            bool_or(cost = {{ cost_of('mismatch') }}) as is_mismatch,
            bool_or(is_partly_known) as is_partly_known,
            max(cost) filter (where place = {{ head }}) as head_cost,
            sum(if(place = {{ head }}, {{ head_weight }} * cost, cost)) - is_spread::integer as cost
        from part_costs
        group by call_id, function_id, position, alternative_id, is_spread, parameter_head
    ),

    -- The best reading counts.
    type_costs as (
        select
            call_id, function_id, position,
            min((is_mismatch, cost, head_cost, is_partly_known)) as fit
        from reading_costs
        group by call_id, function_id, position, alternative_id
    ),

    -- An argument that may be of several types must fit as each, so the worst counts.
    argument_costs as (
        select
            call_id,
            function_id,
            position,
            max(fit)[1] as is_mismatch,
            max(fit)[2] as cost,
            max(fit)[3] as head_cost,
            max(fit)[4] as is_partly_known
        from type_costs
        group by call_id, function_id, position
    )

    select
        call_id,
        function_id,
        count(*) filter (where is_mismatch) as mismatched_arguments,
        sum(cost) as cost,
        bool_or(head_cost = {{ cost_of('to_unlikely_base') }}) as is_unlikely,
        list(position) as typed_positions,
        list(position) filter (where is_partly_known) as partly_known_positions,
        list(position) filter (where head_cost <= {{ cost_of('to_furthest_base') }})
            as sure_positions,
        list(position) filter (where head_cost = {{ cost_of('to_possible_base') }})
            as unverified_positions
    from argument_costs
    group by call_id, function_id
{%- endmacro %}
