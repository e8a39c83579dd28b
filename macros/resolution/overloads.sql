{% macro choose_overloads(expression_values) -%}
{%- set misfit = 1000 -%}
with calls as (
    select * from {{ ref('stg_code_calls') }}
),

expression_values as (
    select * from {{ expression_values }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

parameters as (
    select * from {{ ref('int_parameters') }}
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

candidates as materialized (
    select distinct
        calls.call_id,
        callees.owner_id,
        entities.entity_id as function_id,
        entities.family,
        entities.is_overloadable,
        entities.preference,
        entities.max_arity,
        callees.position,
        callees.is_extension,
        entities.role = 'constructor' as is_constructor
    from calls
    inner join expression_values as callees on calls.callee_id = callees.expression_id
    left join {{ ref('int_constructors') }} as constructors on callees.head_id = constructors.type_id
    inner join entities on coalesce(constructors.entity_id, callees.head_id) = entities.entity_id
    where
        entities.role in ('function', 'constructor')
        and (entities.is_overloadable or entities.type_arity > 0 or entities.role = 'constructor')
        and coalesce(
            calls.arity + callees.is_extension::integer
            between entities.min_arity and entities.max_arity,
            true
        )
),

arguments as materialized (
    select arguments.*, expression_values.head_id, expression_values.term
    from {{ ref('stg_code_arguments') }} as arguments
    inner join expression_values on arguments.expression_id = expression_values.expression_id
    where expression_values.head_id is not null and arguments.call_id in (select call_id from candidates)
),

passed as materialized (
    select
        candidates.call_id,
        candidates.function_id,
        candidates.family,
        candidates.is_constructor,
        arguments.position,
        arguments.head_id,
        arguments.term,
        parameters.term as wanted,
        parameters.is_variadic,
        parameters.is_generic
    from candidates
    inner join arguments on candidates.call_id = arguments.call_id
    inner join parameters on candidates.function_id = parameters.function_id
    where not arguments.is_type and coalesce(
        arguments.keyword = parameters.name,
        arguments.position + candidates.is_extension::integer = parameters.position
        or (parameters.is_variadic and arguments.position + candidates.is_extension::integer > parameters.position)
    )
),

pairs as materialized (
    select passed.*, ancestors.depth, ancestors.arguments as upcast
    from (select *, unnest({{ heads('wanted') }}) as wanted_head from passed) as passed
    left join ancestors
        on passed.head_id = ancestors.type_id and passed.wanted_head.entity_id = ancestors.ancestor_id
),

costs as (
    select
        pairs.call_id,
        pairs.function_id,
        pairs.position,
        min({{ conversion_cost(misfit) }}) as cost
    from pairs
    left join {{ ref('int_type_traits') }} as given on pairs.head_id = given.entity_id
    left join {{ ref('int_type_traits') }} as taken on pairs.wanted_head.entity_id = taken.entity_id
    group by all
),

totals as (
    select call_id, function_id, sum(cost) as cost from costs
    group by all
),

best as (
    select candidates.call_id, candidates.function_id
    from candidates
    left join totals
        on candidates.call_id = totals.call_id and candidates.function_id = totals.function_id
    qualify
        not candidates.is_overloadable or rank() over (
            partition by candidates.call_id, candidates.owner_id
            order by
                coalesce(totals.cost, 0) // {{ misfit }},
                candidates.is_extension,
                coalesce(totals.cost, 0),
                candidates.preference,
                candidates.max_arity,
                candidates.position
        ) = 1
),

explicit as (
    select call_id, unnest({{ moved('term', "''", 'chr(97 + position)') }}) as part from arguments
    where is_type
),

-- Each type parameter in a parameter's type takes what the argument has at the same place.
deduced as (
    select call_id, unnest({{ moved('given', 'hole.place', 'hole.slot') }}) as part
    from (
        select
            pairs.call_id,
            pairs.is_constructor,
            unnest(pairs.wanted) as hole,
            if(pairs.upcast is null or pairs.wanted_head.slot is not null, pairs.term, {{ substitute('pairs.upcast', 'pairs.term') }}) as given
        from pairs
        semi join best using (call_id, function_id)
        anti join explicit using (call_id)
        where pairs.is_generic and pairs.head_id != {{ library_key('pairs.family', "'null'") }}
    )
    where hole.slot between 'a' and 'q' or (is_constructor and hole.slot < 'a')
),

fillings as (
    select call_id, list_sort(list(part))[:{{ max_term_size() }}] as type_arguments
    from (select * from explicit union select * from deduced)
    where part.entity_id is not null
    group by call_id
),

chosen as (
    select call_id, list_sort(list(distinct function_id)) as function_ids from best
    group by call_id
)

select chosen.*, fillings.type_arguments
from chosen
left join fillings on chosen.call_id = fillings.call_id
{%- endmacro %}


{% macro conversion_cost(misfit) -%}
    case
        -- `String[]` and `char[]` differ in their arguments alone.
        when pairs.head_id = pairs.wanted_head.entity_id
            then 3 * (
                len(list_filter(pairs.wanted, lambda _part: _part.place != '' and _part.slot is null and not list_contains(pairs.term, _part))) > 0
            )::integer
        when pairs.wanted_head.entity_id = {{ library_key('pairs.family', "'Object'") }} then 40
        when pairs.depth is not null then 2 * pairs.depth
        when pairs.wanted_head.slot is not null then 30
        when pairs.head_id = {{ library_key('pairs.family', "'null'") }}
            then if(taken.is_primitive, {{ misfit }}, 20)
        when given.is_callable and taken.is_callable then 2
        -- An array may stand for all the arguments of a variadic parameter.
        when pairs.is_variadic and pairs.head_id = {{ library_key('pairs.family', "'Array'") }} then 10
        when given.is_primitive or taken.is_primitive then if(given.entity_id is null or taken.entity_id is null, 500, {{ misfit }})
        -- An outside type may have bases that no stub tells of, but none of them is in the graph.
        when coalesce(given.has_outside_ancestor, true) and coalesce(taken.is_library, true) then 60
        when given.is_type_parameter then 80
        else {{ misfit }}
    end
{%- endmacro %}
