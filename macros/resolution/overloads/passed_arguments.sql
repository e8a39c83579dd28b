{% macro passed_arguments(candidates, expression_values) -%}
    {%- set receiver_position = -1 -%}
    {%- set any_overload = 0 -%}
    with written as (
        select call_id, position, keyword, expression_id, null::integer as precedence
        from {{ ref('stg_code_arguments') }}
        where not is_type and call_id in (
            select call_id from {{ candidates }}
            where needs_ranking or has_generic_parameter
        )
        union all
        -- An extension method's receiver is an argument like the others.
        select distinct
            candidates.call_id, {{ receiver_position }}, null, callees.receiver_id,
            callees.precedence
        from {{ candidates }} as candidates
        inner join {{ ref('stg_code_expressions') }} as callees
            on candidates.callee_id = callees.expression_id
        where candidates.is_extension
    ),

    unfilled as (
        select entity_id from {{ ref('int_type_traits') }}
        where is_library and is_type_parameter
    ),

    arguments as (
        select
            written.call_id,
            written.position,
            written.keyword,
            written.precedence,
            types.head_id as argument_head_id,
            list_distinct(flatten(list(types.term))) as argument_type
        from written
        inner join {{ expression_values }} as types on written.expression_id = types.expression_id
        -- A stub's type parameter that nothing filled tells nothing.
        anti join unfilled on types.head_id = unfilled.entity_id
        where types.head_id != {{ ambiguous_id() }}
        group by all
    )

    select
        candidates.call_id,
        candidates.function_id,
        candidates.family,
        candidates.has_reified_generics,
        candidates.needs_ranking,
        candidates.infers_owner_arguments,
        arguments.position,
        -- Each type of a union must fit. Of the overloads of a function that is passed, one will
        -- do, so those count as one alternative.
        if(functions.entity_id is null, arguments.argument_head_id, {{ any_overload }})
            as alternative_id,
        functions.signature as argument_signature,
        arguments.argument_head_id,
        arguments.argument_type,
        parameters.term as declared_type,
        -- The receiver and the explicit type arguments fill what they can of the parameter's type.
        if(
            parameters.is_generic,
            {{ substitute('parameters.term', 'candidates.substitution') }},
            parameters.term
        ) as parameter_type,
        parameters.is_variadic and candidates.argument_count = parameters.position + 1
            as may_spread
    from {{ candidates }} as candidates
    inner join arguments on candidates.call_id = arguments.call_id
    inner join {{ ref('int_parameters') }} as parameters
        on candidates.function_id = parameters.function_id
    left join {{ ref('int_signatures') }} as functions
        on arguments.argument_head_id = functions.entity_id and functions.is_function
    where
        (candidates.needs_ranking or parameters.is_generic)
        and coalesce(arguments.precedence = candidates.precedence, true)
        and {{ parameter_takes_argument() }}
{%- endmacro %}


{# A variadic parameter takes every argument from its own position on. #}
{% macro parameter_takes_argument() -%}
    coalesce(
        list_contains(parameters.keywords, arguments.keyword),
        parameters.needs_keyword is not true and parameters.position = least(
            arguments.position + candidates.is_extension::integer,
            if(parameters.is_variadic, parameters.position, null)
        )
    )
{%- endmacro %}
