{%- set max_closure_parameters = 8 -%}
{{ config(materialized='table', meta=call_results_by_file()) }}

with entities as (
    select * from {{ ref('int_entities') }}
),

parameters as (
    select * from {{ ref('int_parameters') }}
    where term is not null
),

function_types as (
    select distinct {{ library_key('family', "'Function'") }} as type_id
    from {{ ref('stg_code_files') }}
),

-- Calling a function gives its declared result, or one that a later round infers.
results as (
    select
        entity_id as owner_id,
        {{ call_step() }} as name,
        entity_id as function_id,
        min_arity,
        max_arity,
        declared as result,
        inferred_from_id
    from entities
    where role = 'function' and (declared is not null or inferred_from_id is not null)
),

-- A closure is a Function, whose type arguments are its signature. A named function type, such as a
-- delegate, has Function as an ancestor.
callables as (
    select type_id as owner_id, {{ empty_term() }} as arguments, true as is_closure
    from function_types
    union all
    select ancestors.type_id as owner_id, ancestors.arguments, false as is_closure
    from {{ ref('int_ancestors') }} as ancestors
    inner join function_types on ancestors.ancestor_id = function_types.type_id
),

places as (
    select unnest(
        range({{ max_closure_parameters }})::varchar[]
        || [{{ place_of('result') }}, {{ place_of('receiver') }}]
    ) as place
),

-- Calling a value of a function type gives its result. A closure that is passed as one takes the
-- types of its parameters from it.
callable_parts as (
    select
        callables.owner_id,
        if(
            places.place = {{ place_of('result') }},
            {{ call_step() }},
            {{ parameter_step('places.place') }}
        ) as name,
        if(
            callables.is_closure,
            [{{ head_part('null', 'places.place') }}],
            {{ move_subterm('callables.arguments', from_place='places.place') }}
        ) as result,
        if(callables.is_closure, null, {{ all_spaces() }} - {{ static_space() }}) as spaces
    from callables
    cross join places
),

named as (
    select entity_id from {{ ref('int_path_targets') }}
    union
    select entity_id from entities
),

operators as (
    select type_id, operator_id from {{ ref('int_constructors') }}
    where operator_id is not null
),

-- Calling an instance gives what its type's call operator does.
operator_results as (
    select results.* replace (operators.type_id as owner_id), {{ instance_space() }} as spaces
    from operators
    inner join results on operators.operator_id = results.function_id
),

-- Calling a type gives an instance. A library name with no stub is taken for a type.
creations as (
    select
        named.entity_id as owner_id,
        {{ call_step() }} as name,
        list_prepend(
            {{ head_part('named.entity_id') }},
            {{ identity_arguments('coalesce(entities.type_arity, 0)') }}
        ) as result,
        -- Where an instance can be called too, the call has to say that it means the type.
        if(
            named.entity_id in (select operators.type_id from operators)
            or named.entity_id in (select callables.owner_id from callables),
            {{ static_space() }},
            null
        ) as spaces
    from named
    left join entities on named.entity_id = entities.entity_id
    anti join function_types on named.entity_id = function_types.type_id
    where coalesce(entities.role, 'type') = 'type'
),

-- The type that a function expects of an argument, which types a closure that is passed there. A
-- type expects what its constructors do.
expectations as (
    select
        unnest([entities.entity_id, constructors.type_id]) as owner_id,
        parameters.*,
        range(
            parameters.position,
            parameters.position + if(parameters.is_variadic, {{ max_closure_parameters }}, 1)
        )::varchar[] || parameters.keywords as positions_and_keywords,
        entities.min_arity,
        entities.max_arity
    from parameters
    inner join entities on parameters.function_id = entities.entity_id
    left join {{ ref('int_constructors') }} as constructors
        on entities.entity_id = constructors.entity_id
),

united as (
    select * from results
    union all by name
    select * from callable_parts
    union all by name
    select * from creations
    union all by name
    select * from operator_results
    union all by name
    select
        owner_id,
        {{ expected_step('unnest(positions_and_keywords)') }} as name,
        function_id,
        min_arity,
        max_arity,
        term as result
    from expectations
    where owner_id is not null
)

select
    * exclude (name, spaces),
    coalesce(spaces, {{ all_spaces() }}) as spaces,
    hash(name) as name_key,
    -- Calling a type and calling its instance may give the same.
    hash(owner_id, name, function_id, result, united.spaces) as result_id
from united
where hash(name) in (select name_key from {{ ref('int_step_names') }})
