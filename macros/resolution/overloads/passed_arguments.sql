{% macro passed_arguments(candidates, expression_values) -%}
    with written as (
        select call_id, position, keyword, expression_id from {{ ref('stg_code_arguments') }}
        where not is_type and call_id in (
            select call_id from {{ candidates }}
            where is_contested or has_generic_parameter
        )
        union all
        -- An extension method's receiver is an argument like the others.
        select distinct callers.call_id, -1, null, callees.receiver_id
        from {{ candidates }} as callers
        inner join {{ ref('stg_code_expressions') }} as callees
            on callers.callee_id = callees.expression_id
        where callers.is_extension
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
            given.head_id as given_id,
            list_distinct(flatten(list(given.term))) as given
        from written
        inner join {{ expression_values }} as given on written.expression_id = given.expression_id
        -- A stub's type parameter that nothing filled tells nothing.
        anti join unfilled on given.head_id = unfilled.entity_id
        where given.head_id != {{ ambiguous_id() }}
        group by all
    )

    select
        callers.call_id,
        callers.function_id,
        callers.family,
        callers.has_reified_generics,
        callers.is_contested,
        callers.deduces_all,
        arguments.position,
        if(functions.entity_id is null, arguments.given_id, 0) as argument_type_id,
        functions.signature as given_signature,
        arguments.given_id,
        arguments.given,
        parameters.term as declared,
        if(
            parameters.is_generic,
            {{ substitute('parameters.term', 'callers.filling') }},
            parameters.term
        ) as wanted,
        parameters.is_variadic and callers.given_count = parameters.position + 1 as may_spread
    from {{ candidates }} as callers
    inner join arguments on callers.call_id = arguments.call_id
    inner join {{ ref('int_parameters') }} as parameters
        on callers.function_id = parameters.function_id
    left join {{ ref('int_signatures') }} as functions
        on arguments.given_id = functions.entity_id and functions.is_function
    where (callers.is_contested or parameters.is_generic) and {{ parameter_takes_argument() }}
{%- endmacro %}


{% macro parameter_takes_argument() -%}
    coalesce(
        arguments.keyword = parameters.name,
        parameters.position = least(
            arguments.position + callers.is_extension::integer,
            if(parameters.is_variadic, parameters.position, null)
        )
    )
{%- endmacro %}
