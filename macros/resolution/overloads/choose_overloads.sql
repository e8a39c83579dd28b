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

viable as materialized (
    {{ viable_overloads() }}
),

best as (
    {{ best_overloads() }}
),

substitutions as (
    {{ inferred_type_arguments() }}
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
