{%- set max_closure_parameters = 8 -%}
{{ config(materialized='table', meta={'key': file_of('owner_id')}) }}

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

results as (
    select
        entity_id as owner_id,
        '()' as name,
        entity_id as function_id,
        min_arity,
        max_arity,
        declared as result,
        valued_by_id
    from entities
    where role = 'function' and (declared is not null or valued_by_id is not null)
),

callables as (
    select type_id as owner_id, {{ empty_term() }} as arguments, true as is_bare from function_types
    union all
    select ancestors.type_id as owner_id, ancestors.arguments, false as is_bare
    from {{ ref('int_ancestors') }} as ancestors
    inner join function_types on ancestors.ancestor_id = function_types.type_id
),

places as (
    select unnest(list_append(range({{ max_closure_parameters }})::varchar[], 'r')) as place
),

-- `()` is a function type's result, and `(0)` its first parameter.
callable_parts as (
    select
        callables.owner_id,
        if(places.place = 'r', '()', '(' || places.place || ')') as name,
        if(
            callables.is_bare,
            [{{ term_part("''", 'null', 'places.place') }}],
            {{ moved('callables.arguments', 'places.place', "''") }}
        ) as result
    from callables
    cross join places
),

named as (
    select entity_id from {{ ref('int_path_targets') }}
    union
    select entity_id from entities
),

creations as (
    select
        named.entity_id as owner_id,
        '()' as name,
        list_prepend(
            {{ term_part("''", 'named.entity_id') }},
            {{ identity_arguments('coalesce(entities.type_arity, 0)') }}
        ) as result
    from named
    left join entities on named.entity_id = entities.entity_id
    anti join callables on named.entity_id = callables.owner_id
    where coalesce(entities.role, 'type') = 'type'
),

-- `=0` and `=name` are what a function expects of an argument. A type expects what its
-- constructors do.
expectations as (
    select
        unnest([entities.entity_id, constructors.type_id]) as owner_id,
        parameters.*,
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
    select
        owner_id,
        '=' || unnest(list_append(
            range(position, position + if(is_variadic, {{ max_closure_parameters }}, 1))::varchar[],
            name
        )) as name,
        function_id,
        min_arity,
        max_arity,
        term as result
    from expectations
    where owner_id is not null
)

select
    * exclude (name),
    hash(name) as name_key,
    hash(owner_id, name, function_id, result) as result_id
from united
where hash(name) in (select name_key from {{ ref('int_step_names') }})
