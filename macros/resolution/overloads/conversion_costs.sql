{% macro conversion_costs(pairs) -%}
    {%- set misfit = 1000 -%}
    with places as (
        select
            * exclude (wanted),
            unnest(list_prepend(
                wanted_head,
                list_filter(wanted, lambda _part: is_aligned and length(_part.place) = 1)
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
            min({{ conversion_cost(misfit) }}) as cost
        from parts
        left join {{ ref('int_ancestors') }} as ancestors
            on parts.from_id = ancestors.type_id and parts.to_id = ancestors.ancestor_id
        left join {{ ref('int_conversions') }} as conversions
            on parts.from_id = conversions.from_id and parts.to_id = conversions.to_id
        left join {{ ref('int_type_traits') }} as given on parts.from_id = given.entity_id
        left join {{ ref('int_type_traits') }} as taken on parts.to_id = taken.entity_id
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
            sum(if(place = '', 20 * cost, cost)) - is_spread::integer as cost
        from part_costs
        group by call_id, function_id, position, argument_type_id, is_spread, wanted_head
    ),

    type_costs as (
        select call_id, function_id, position, min((is_misfit, cost)) as fit
        from reading_costs
        group by call_id, function_id, position, argument_type_id
    ),

    -- An argument that may be of several types must fit as each. Of the overloads of a
    -- function that is passed, which share the type 0, one will do.
    argument_costs as (
        select call_id, function_id, max(fit)[1] as is_misfit, max(fit)[2] as cost
        from type_costs
        group by call_id, function_id, position
    )

    select call_id, function_id, count(*) filter (where is_misfit) as misfits, sum(cost) as cost
    from argument_costs
    group by call_id, function_id
{%- endmacro %}


{% macro conversion_cost(misfit) -%}
    {%- set void = library_key('parts.family', "'Void'") -%}
    {%- set null = library_key('parts.family', "'null'") -%}
    case
        when parts.from_id = parts.to_id then 0
        -- Functions must take as many parameters, and return something where a result is wanted.
        when parts.place = 'n' or parts.from_id = {{ void }} then {{ misfit }}
        when parts.from_id = {{ library_key('parts.family', "'Unknown'") }}
            then if(parts.to_id = {{ void }}, {{ misfit }}, 90)
        when parts.to_id = {{ void }} then 100
        when parts.to_id = {{ library_key('parts.family', "'Object'") }} then 40
        -- C# compares overloads once their type arguments are inferred. Java erases those.
        when parts.is_open then if(parts.family = 'csharp' and parts.from_id != {{ null }}, 1, 30)
        -- A subtype comes before its own bases among the ancestors, so the more specific wins.
        when ancestors.position is not null then 2 + 0.1 * least(ancestors.position, 250)
        when parts.from_id = {{ null }} then if(taken.is_primitive, {{ misfit }}, 20)
        when conversions.from_id is not null then 35
        when parts.is_constant and taken.is_integer then 38
        when parts.is_constant and taken.is_enum then 70
        when given.is_callable and taken.is_callable then if(parts.is_aligned, 0, 50)
        when given.is_primitive or taken.is_primitive
            then if(given.entity_id is null or taken.entity_id is null, 500, {{ misfit }})
        -- An outside type may have bases that no stub tells of, but none of them is in the graph.
        when coalesce(given.has_outside_ancestor, true) and coalesce(taken.is_library, true) then 60
        when given.is_type_parameter or taken.is_type_parameter then 80
        else {{ misfit }}
    end
{%- endmacro %}
