{% macro overload_candidates(expression_values) -%}
    {%- set by_scope = '(functions.family in (' ~ given_values('overloads_by_scope') ~ ')) is true' -%}
    with type_arities as (
        select call_id, count(*) as type_arity from {{ ref('stg_code_arguments') }}
        where is_type
        group by call_id
    ),

    -- In `Path.Join(a)`, the receiver is a type, and no first argument of an extension method.
    on_types as (
        select steps.expression_id
        from {{ ref('stg_code_expressions') }} as steps
        inner join {{ expression_values }} as receivers
            on steps.receiver_id = receivers.expression_id
        where
            {{ in_space('steps.spaces', static_space(), but_not=instance_space()) }}
            and receivers.target_id = receivers.head_id
    )

    select distinct
        calls.call_id,
        calls.callee_id,
        calls.arity,
        calls.arity + callees.is_extension::integer as argument_count,
        callees.head_id,
        callees.owner_id,
        callees.precedence,
        -- The types of a union each have a winner, whereas the places of a name share one.
        if(callees.precedence is null, callees.owner_id, null) as contest_id,
        callees.position,
        callees.is_extension,
        functions.* exclude (is_extension),
        -- A private function counts as accessible in any file that declares a part of its type.
        functions.private_to_id is not null
        and enclosing_types.file_id is null
        and not {{ by_scope }} as is_inaccessible,
        -- A class's own method comes before one that only an interface of it declares.
        functions.is_in_interface and not coalesce(owners.is_interface, true)
            as is_only_in_interface,
        -- Where none fits, the one that the code means may lie in a type that no stub describes.
        callees.is_extension
        or coalesce(functions.role = 'function' and callees.precedence > 0, false)
        or (
            functions.role = 'function'
            and coalesce(owners.has_outside_ancestor, callees.precedence is not null)
            and not {{ by_scope }}
        ) as may_have_unseen_overloads,
        -- A constructor, or an extension method that is called as a static one, has no receiver to
        -- fill its type's parameters. Its arguments fill them.
        functions.role = 'constructor' or functions.is_extension > callees.is_extension
            as infers_owner_arguments,
        if(functions.is_extension > callees.is_extension, null, callees.term) as substitution
    from {{ ref('stg_code_calls') }} as calls
    inner join {{ expression_values }} as callees on calls.callee_id = callees.expression_id
    -- Calling a type calls one of its constructors.
    left join (from {{ ref('int_constructors') }} where entity_id is not null) as constructors
        -- A name with several places can also mean a property, which is an instance of that type.
        -- As a second condition, this would make DuckDB compare every call with every constructor.
        on constructors.type_id = if(
            callees.precedence is null or callees.target_id = callees.head_id, callees.head_id, null
        )
    inner join {{ ref('int_functions') }} as functions
        on coalesce(constructors.entity_id, callees.head_id) = functions.function_id
    left join {{ ref('int_type_traits') }} as owners on callees.owner_id = owners.entity_id
    left join (select * from {{ ref('int_definitions') }} where role = 'type') as enclosing_types
        on
            calls.file_id = enclosing_types.file_id
            and functions.private_to_id = enclosing_types.entity_id
    left join type_arities on calls.call_id = type_arities.call_id
    left join {{ ref('int_extensions_out_of_scope') }} as out_of_scope
        on calls.file_id = out_of_scope.file_id and functions.function_id = out_of_scope.function_id
    where
        not (
            callees.is_extension
            and (out_of_scope.file_id is not null or calls.callee_id in (from on_types))
        )
        -- Where receivers are implicit, an extension cannot be given its own as an argument.
        and not (functions.is_extension > callees.is_extension and callees.precedence is not null)
        and coalesce(
            calls.arity + callees.is_extension::integer
            between functions.min_arity and functions.max_arity,
            true
        )
        and coalesce(type_arities.type_arity, 0) >= coalesce(functions.min_type_arguments, 0)
        -- A stub may leave out the type parameters that tell nothing.
        and (
            coalesce(type_arities.type_arity, functions.type_arity) = functions.type_arity
            or ({{ by_scope }} and functions.type_arity > 0)
            or not functions.is_overloadable
            or functions.is_library
            or functions.role = 'constructor'
        )
{%- endmacro %}
