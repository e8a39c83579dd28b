{#
    Overload resolution, as a compiler does it: find the candidates, keep the viable ones,
    take the best, and infer its type arguments. Where several tie, all are listed.
#}
{% macro choose_overloads(expression_values) -%}
-- The type arguments that a call spells out, as in `parse<Order>(text)`.
with explicit as materialized (
    select
        arguments.call_id,
        flatten(list(
            {{ move_subterm('types.term', to_place=function_slot('arguments.position')) }}
        )) as term
    from {{ ref('stg_code_arguments') }} as arguments
    inner join {{ expression_values }} as types on arguments.expression_id = types.expression_id
    where arguments.is_type
    group by arguments.call_id
),

found as materialized (
    {{ overload_candidates(expression_values) }}
),

with_defaults as (
    select call_id, max_arity from found
    where precedence is not null and not inherits_defaults and argument_count < max_arity
),

-- Until its own overload is chosen, a call gives what a method and its override each return. Without
-- this, a chain of such calls would take a round for each.
outdone as (
    select hash(found.call_id, found.precedence, ancestors.ancestor_id) as owner_key
    from (select * from found where precedence is not null) as found
    inner join {{ ref('stg_code_expressions') }} as callees
        on found.callee_id = callees.expression_id and found.precedence = callees.precedence
    inner join {{ ref('stg_code_expressions') }} as receivers
        on callees.receiver_id = receivers.expression_id and receivers.step = 'call'
    inner join {{ ref('int_ancestors') }} as ancestors
        on found.owner_id = ancestors.type_id and ancestors.is_inherited
),

candidates as materialized (
    select
        found.* replace (list_concat(found.substitution, explicit.term) as substitution),
        -- The only candidate wins whatever it is passed, so its costs are not worked out.
        found.is_overloadable and (
            found.may_have_unseen_overloads
            or count(*) over (partition by found.call_id, found.contest_id) > 1
        ) as needs_ranking
    from found
    left join explicit on found.call_id = explicit.call_id
    where
        hash(found.call_id, found.precedence, found.owner_id) not in (from outdone)
        -- An override can do without an argument only if the function that it overrides can.
        and (
            not (found.inherits_defaults and coalesce(found.argument_count < found.max_arity, false))
            or hash(found.call_id, found.max_arity) in (
                select hash(with_defaults.call_id, with_defaults.max_arity) from with_defaults
            )
        )
),

pairs as materialized (
    {{ argument_pairs('candidates', expression_values) }}
),

costs as (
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
),

-- The code is taken to compile, so where no candidate fits, those that come closest stay. That does
-- not hold if the overload that fits may be one that the graph lacks.
viable as materialized (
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
),

-- Overloads that want different types of an unknown argument cannot be ranked against each other.
-- Nor can one that a constraint may rule out, unless an overload with none comes before it anyway.
assumed as (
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
),

best as (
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
),

-- Each type parameter in a parameter's type takes what the argument has at the same place.
inferred as (
    select
        call_id,
        family,
        unnest({{ move_subterm('argument_type', 'variable.place', 'variable.slot') }}) as part
    from (
        select
            call_id, family, argument_type, infers_owner_arguments,
            unnest(type_parameters) as variable
        from pairs
        semi join best using (call_id, function_id)
        anti join explicit using (call_id)
        where argument_head_id != {{ library_key('family', "'null'") }}
    )
    where
        {{ is_function_slot('variable.slot') }}
        or (infers_owner_arguments and {{ is_type_slot('variable.slot') }})
),

substitutions as (
    select call_id, list_sort(list(part))[:{{ max_term_size() }}] as type_arguments
    from (
        select call_id, unnest(term) as part from explicit
        union
        select call_id, part from inferred
        where part.entity_id != {{ library_key('family', "'Unknown'") }}
        -- A class that is passed as a `new () => T` makes instances.
        and part.place[2:] != {{ place_of('class_mark') }}
    )
    where part.entity_id is not null
    group by call_id
),

-- A receiver of a union type has an owner for each of its types, and each has its own winner.
chosen_by_owner as (
    select
        call_id,
        list(function_id) as function_ids,
        list(callee_id) filter (where callee_id is not null) as callee_ids,
        bool_or(is_overloadable) as is_overloadable,
        count(distinct assumption) > 1
        or (bool_or(is_constrained) and count(distinct function_id) > 1) is true as is_undecided,
        count(distinct result_type_id) filter (where is_overloadable and not is_library) > 1
            as has_unknown_result
    from best
    group by call_id, owner_id
),

chosen as (
    select
        call_id,
        list_sort(list_distinct(flatten(list(function_ids)))) as function_ids,
        -- Of all that a name with several places can mean, the functions and types that are called.
        list_sort(list_distinct(flatten(list(callee_ids) filter (where callee_ids is not null))))
            as callee_ids,
        bool_or(is_overloadable) as is_overloadable,
        bool_or(is_undecided) as is_undecided,
        bool_or(has_unknown_result) as has_unknown_result
    from chosen_by_owner
    group by call_id
)

select chosen.*, substitutions.type_arguments
from chosen
left join substitutions on chosen.call_id = substitutions.call_id
{%- endmacro %}


{% macro overloads_by_file(expression_values, overloads) -%}
    {%- set calls = 'select call_id from changed' -%}
    {%- set functions = files_calling(expression_values, 'select function_id from changed') -%}
    {%- set of_expressions = files_choosing(
        expression_values, overloads, calls_of_expressions()
    ) -%}
    {{ return({
        'key': file_of('call_id'),
        'by_key': ['int_definitions', 'int_extensions_out_of_scope'],
        'needs_only': {
            expression_values: in_keys(file_of('expression_id')),
            'stg_code_expressions': in_keys('file_id'),
            'stg_code_calls': in_keys('file_id'),
            'stg_code_arguments': in_keys('file_id'),
        },
        'reach': {
            expression_values: of_expressions,
            'stg_code_expressions': of_expressions,
            'stg_code_calls': files_choosing(expression_values, overloads, calls),
            'stg_code_arguments': files_choosing(expression_values, overloads, calls),
            'int_constructors': files_calling(expression_values, 'select type_id from changed'),
            'int_functions': functions,
            'int_parameters': functions,
        },
        'looks_up': ['int_type_traits'],
    }) }}
{%- endmacro %}
