{# It reads the CTE `viable` of `choose_overloads`. #}
{% macro best_overloads() -%}
-- Overloads that want different types of an unknown argument cannot be ranked against each other.
-- Nor can one that a constraint may rule out, unless an overload with none comes before it anyway.
with assumed as (
    select
        viable.*,
        if(
            is_constrained and not coalesce(
                (cost, 1) > min((cost, (type_arity > 0)::integer))
                    filter (where not coalesce(is_constrained, false))
                    over (partition by call_id, owner_id),
                false
            ),
            hash(function_id),
            assumptions.assumption
        ) as assumption
    from viable
    left join ({{ assumptions('viable') }}) as assumptions using (call_id, function_id)
)

select
    call_id, owner_id, function_id, is_overloadable, is_library, result_type_id, assumption,
    is_constrained,
    if(precedence is not null, head_id, null) as callee_id
from assumed
qualify
    not is_overloadable or rank() over (
        partition by call_id, owner_id, assumption
        order by
            -- Where a function is declared counts for more than how well it fits.
            is_extension,
            is_library and not (is_extension and precedence is not null),
            is_only_in_interface,
            cost,
            is_library,
            -- Among equal fits, a function that is not generic wins.
            type_arity > 0,
            preference,
            max_arity,
            position
    ) = 1
{%- endmacro %}
