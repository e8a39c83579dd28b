{# It reads the CTEs `candidates` and `pairs` of `choose_overloads`. #}
{% macro viable_overloads() -%}
with costs as (
    {{ conversion_costs('pairs') }}
),

with_keywords as (
    select call_id, min(position) as first_position, list(keyword) as keywords
    from {{ ref('stg_code_arguments') }}
    where keyword is not null
    group by call_id
),

-- A named argument rules out the functions that have no such parameter, or that need one which the
-- call passes over.
unknown_keywords as (
    select candidates.call_id, candidates.function_id
    from candidates
    inner join with_keywords on candidates.call_id = with_keywords.call_id
    inner join {{ ref('int_parameters') }} as parameters
        on candidates.function_id = parameters.function_id and parameters.is_required
    where
        candidates.precedence is not null
        and not candidates.is_library
        and parameters.position >= with_keywords.first_position + candidates.is_extension::integer
        and not list_has_any(with_keywords.keywords, parameters.keywords)
    union
    select candidates.call_id, candidates.function_id
    from candidates
    inner join {{ ref('stg_code_arguments') }} as arguments on candidates.call_id = arguments.call_id
    anti join {{ ref('int_parameters') }} as parameters
        on candidates.function_id = parameters.function_id and arguments.keyword = parameters.name
    where arguments.keyword != {{ last_parameter() }} and candidates.is_overloadable
)

-- The code is taken to compile, so where no candidate fits, those that come closest stay. That does
-- not hold if the overload that fits may be one that the graph lacks.
select
    candidates.*,
    costs.* exclude (call_id, function_id, cost, mismatched_arguments),
    coalesce(costs.cost, 0) as cost,
    coalesce(costs.mismatched_arguments, 0)
    + (unknown_keywords.call_id is not null)::integer as mismatches
from candidates
left join costs using (call_id, function_id)
left join unknown_keywords using (call_id, function_id)
where mismatches = 0 or not may_have_unseen_overloads
qualify
    not is_overloadable or rank() over (
        partition by candidates.call_id, contest_id
        order by
            is_inaccessible asc, mismatches asc,
            coalesce(precedence is not null and is_unlikely, false) asc, precedence desc
    ) = 1
{%- endmacro %}
