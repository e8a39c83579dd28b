{% macro is_compared(part) -%}
    (
        (length({{ part }}.place) = 1 and {{ part }}.place != {{ place_of('receiver') }})
        -- Where nothing is erased, a deeper place counts too if the types above it agree.
        or (has_reified_generics and length({{ part }}.place) > 1 and list_has_any(
            list_transform(argument_type, lambda _own: (_own.place, _own.entity_id)),
            list_transform(
                list_filter(parameter_type, lambda _above: _above.place = {{ part }}.place[:-2]),
                lambda _above: (_above.place, _above.entity_id)
            )
        ))
    )
{%- endmacro %}


{#
    The cost at one place, from the argument's type there (`from_id`, with the traits `source`) to
    the parameter's (`to_id`, `target`). It reads the joins of `part_costs` in `conversion_costs`.
#}
{% macro conversion_cost() -%}
    {%- set void = library_key('parts.family', "'Void'") -%}
    {%- set null = library_key('parts.family', "'null'") -%}
    {%- set head = place_of('head') -%}
    {%- set mismatch = cost_of('mismatch') -%}
    {%- set possible, unlikely = cost_of('to_possible_base'), cost_of('to_unlikely_base') -%}
    {%- set max_ancestors = 250 -%}
    case
        when parts.from_id = parts.to_id and parts.is_other_typedef then {{ cost_of('to_typedef') }}
        when parts.from_id = parts.to_id then {{ cost_of('identity') }}

        -- A closure must take as many parameters, and return something where a result is wanted.
        when parts.place = {{ place_of('arity') }} or parts.from_id = {{ void }} then {{ mismatch }}
        -- The library type Unknown is the result of a closure that returns who knows what.
        when parts.from_id = {{ library_key('parts.family', "'Unknown'") }}
            then if(parts.to_id = {{ void }}, {{ mismatch }}, {{ cost_of('unknown_result') }})
        when parts.to_id = {{ void }} then {{ cost_of('result_discarded') }}

        when parts.to_id = {{ library_key('parts.family', "'Object'") }}
            then {{ cost_of('to_object') }}

        -- A type parameter takes any type. Deep within a type it costs nothing.
        when parts.is_type_parameter and length(parts.place) > 1 then {{ cost_of('identity') }}
        -- An argument that is not seen to meet its bound goes to another overload, if one fits.
        when
            parts.is_type_parameter and parts.place = {{ head }} and {{ has_inheritance() }}
            and target.bound_id != parts.from_id
            and met_bounds.type_id is null
            and parts.from_id != {{ null }}
            then if(
                coalesce(source.has_outside_ancestor, true) and coalesce(bounds.is_library, true),
                {{ possible }},
                {{ unlikely }}
            )
        -- Once inferred it is an exact fit, but where it is erased any base is a better one.
        when parts.is_type_parameter
            then if(
                parts.has_reified_generics and parts.from_id != {{ null }},
                {{ cost_of('to_reified_type_parameter') }},
                {{ cost_of('to_erased_type_parameter') }}
            )

        -- A subtype comes before its own bases among the ancestors, so the more specific wins.
        when ancestors.position is not null
            then
                {{ cost_of('to_nearest_base') }}
                + 0.1 * least(ancestors.position, {{ max_ancestors }})
        when parts.from_id = {{ null }}
            then if(target.is_primitive, {{ mismatch }}, {{ cost_of('null_to_reference') }})
        when conversions.from_id is not null then conversions.cost
        -- A conversion from Object takes any type.
        when
            hash({{ library_key('parts.family', "'Object'") }}, parts.to_id)
            in (select hash(others.from_id, others.to_id) from {{ ref('int_conversions') }} as others)
            then {{ cost_of('from_any_type') }}
        -- The literal 0 fits a narrower integer or an enum, though a variable of its type does not.
        when parts.is_integer_literal and target.is_integer then {{ cost_of('literal_to_integer') }}
        when parts.is_integer_literal and target.is_enum then {{ cost_of('literal_to_enum') }}
        -- Where both have a signature, the places within it carry the cost.
        when source.is_callable and target.is_callable
            then if(
                parts.is_aligned,
                {{ cost_of('identity') }},
                {{ cost_of('between_function_types') }}
            )
        -- The stub lists every conversion of a primitive type, unless it lacks the other type.
        when source.is_primitive or target.is_primitive
            then if(
                source.entity_id is null or target.entity_id is null,
                {{ cost_of('between_primitive_and_unknown') }},
                {{ mismatch }}
            )
        -- An outside type may have bases that no stub tells of, but none of them is in the graph.
        when coalesce(source.has_outside_ancestor, true) and coalesce(target.is_library, true)
            then if({{ may_be_subtype() }}, {{ possible }}, {{ unlikely }})
        when source.is_type_parameter or target.is_type_parameter
            then {{ cost_of('unsolved_type_parameter') }}
        else {{ mismatch }}
    end
{%- endmacro %}


{# Nothing can extend an array or a string. #}
{% macro may_be_subtype() -%}
    {{ has_inheritance() }}
    and coalesce(source.has_unknown_ancestor, true)
    and target.is_array is not true
    and parts.to_id != {{ library_key('parts.family', "'String'") }}
{%- endmacro %}


{% macro has_inheritance() -%}
    {{ library_key('parts.family', "'Object'") }} in (
        select entity_id from {{ ref('int_type_traits') }} where is_library
    )
{%- endmacro %}
