{% macro is_compared(part) -%}
    (
        length({{ part }}.place) = 1
        -- C# erases nothing, so deeper places count where the types above them agree.
        or (has_reified_generics and length({{ part }}.place) > 1 and list_has_any(
            list_transform(given, lambda _own: (_own.place, _own.entity_id)),
            list_transform(
                list_filter(wanted, lambda _above: _above.place = {{ part }}.place[:-2]),
                lambda _above: (_above.place, _above.entity_id)
            )
        ))
    )
{%- endmacro %}


{% macro conversion_cost(misfit, unverified) -%}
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
        when parts.is_open and length(parts.place) > 1 then 0
        -- An argument that lacks a type parameter's bound goes to another overload, if there is one.
        when
            parts.is_open and parts.place = '' and {{ has_inheritance() }}
            and taken.bound_id != parts.from_id and met.type_id is null and parts.from_id != {{ null }}
            then if(
                coalesce(given.has_outside_ancestor, true) and coalesce(bounds.is_library, true),
                {{ unverified }},
                {{ unverified }} + 1
            )
        when parts.is_open
            then if(parts.has_reified_generics and parts.from_id != {{ null }}, 1, 30)
        -- A subtype comes before its own bases among the ancestors, so the more specific wins.
        when ancestors.position is not null then 2 + 0.1 * least(ancestors.position, 250)
        when parts.from_id = {{ null }} then if(taken.is_primitive, {{ misfit }}, 20)
        when conversions.from_id is not null then conversions.cost
        when parts.is_constant and taken.is_integer then 38
        when parts.is_constant and taken.is_enum then 70
        when given.is_callable and taken.is_callable then if(parts.is_aligned, 0, 50)
        when given.is_primitive or taken.is_primitive
            then if(given.entity_id is null or taken.entity_id is null, 500, {{ misfit }})
        -- An outside type may have bases that no stub tells of, but none of them is in the graph.
        when coalesce(given.has_outside_ancestor, true) and coalesce(taken.is_library, true)
            then if({{ may_be_subtype() }}, {{ unverified }}, {{ unverified }} + 1)
        when given.is_type_parameter or taken.is_type_parameter then 80
        else {{ misfit }}
    end
{%- endmacro %}


{% macro may_be_subtype() -%}
    {{ has_inheritance() }}
    and coalesce(given.has_unknown_ancestor, true)
    and taken.is_array is not true
    and parts.to_id != {{ library_key('parts.family', "'String'") }}
{%- endmacro %}


{% macro has_inheritance() -%}
    {{ library_key('parts.family', "'Object'") }} in (
        select entity_id from {{ ref('int_type_traits') }} where is_library
    )
{%- endmacro %}
