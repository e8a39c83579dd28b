{% macro conversion_costs(pairs) -%}
    {%- set misfit = 1000 -%}
    {%- set unverified = 60 -%}
    {%- set max_subtype_cost = 27 -%}
    with places as (
        select
            * exclude (wanted),
            unnest(list_prepend(
                wanted_head,
                list_filter(wanted, lambda _part: is_aligned and {{ is_compared('_part') }})
            )) as part
        from {{ pairs }}
        where is_contested
    ),

    parts as (
        select
            * exclude (given, holes, part),
            part.place,
            part.entity_id as to_id,
            list_contains(holes, part) as is_open,
            -- An integer literal is marked at the place `c`.
            part.place = ''
            and list_contains(list_transform(given, lambda _own: _own.place), 'c') as is_constant,
            unnest(if(
                part.place = '',
                [given_id],
                list_transform(
                    list_filter(given, lambda _own: _own.place = part.place), lambda _own: _own.entity_id
                )
            )) as from_id
        from places
    ),

    part_costs as (
        select
            parts.call_id,
            parts.function_id,
            parts.position,
            parts.is_spread,
            parts.argument_type_id,
            parts.wanted_head,
            parts.place,
            min({{ conversion_cost(misfit, unverified) }}) as cost
        from parts
        left join {{ ref('int_ancestors') }} as ancestors
            on parts.from_id = ancestors.type_id and parts.to_id = ancestors.ancestor_id
        left join {{ ref('int_conversions') }} as conversions
            on parts.from_id = conversions.from_id and parts.to_id = conversions.to_id
        left join {{ ref('int_type_traits') }} as given on parts.from_id = given.entity_id
        left join {{ ref('int_type_traits') }} as taken on parts.to_id = taken.entity_id
        left join {{ ref('int_type_traits') }} as bounds on taken.bound_id = bounds.entity_id
        left join {{ ref('int_ancestors') }} as met
            on parts.from_id = met.type_id and taken.bound_id = met.ancestor_id
        group by all
    ),

    -- A type counts for more than its arguments, unless one of those cannot fit.
    reading_costs as (
        select
            call_id,
            function_id,
            position,
            argument_type_id,
            bool_or(cost = {{ misfit }}) as is_misfit,
            max(cost) filter (where place = '') as head_cost,
            sum(if(place = '', 20 * cost, cost)) - is_spread::integer as cost
        from part_costs
        group by call_id, function_id, position, argument_type_id, is_spread, wanted_head
    ),

    type_costs as (
        select call_id, function_id, position, min((is_misfit, cost, head_cost)) as fit
        from reading_costs
        group by call_id, function_id, position, argument_type_id
    ),

    -- An argument that may be of several types must fit as each. Of the overloads of a
    -- function that is passed, which share the type 0, one will do.
    argument_costs as (
        select
            call_id,
            function_id,
            position,
            max(fit)[1] as is_misfit,
            max(fit)[2] as cost,
            max(fit)[3] as head_cost
        from type_costs
        group by call_id, function_id, position
    )

    select
        call_id,
        function_id,
        count(*) filter (where is_misfit) as misfits,
        sum(cost) as cost,
        list(position) as typed_positions,
        list(position) filter (where head_cost <= {{ max_subtype_cost }}) as sure_positions,
        list(position) filter (where head_cost = {{ unverified }}) as unverified_positions
    from argument_costs
    group by call_id, function_id
{%- endmacro %}
