{{ config(materialized='table', meta={
    'reach': {'int_entities': whole_if("role != 'function' or is_overloadable")},
}) }}

with entities as (
    select * from {{ ref('int_entities') }}
),

parameters as (
    select
        function_id,
        flatten(list(
            {{ move_subterm('term', to_place=argument_place('position')) }} order by position
        )) as term
    from {{ ref('int_parameters') }}
    group by function_id
),

-- A function's own type parameters say nothing to whoever is handed that function.
functions as (
    select
        entities.entity_id,
        true as is_function,
        list_filter(
            list_concat(
                parameters.term,
                {{ move_subterm('entities.declared', to_place=place_of('result')) }},
                -- The number of parameters is written as a type, so it is compared like one.
                [{{ term_part(
                    place_of('arity'), library_key('entities.family', 'entities.max_arity')
                ) }}]
            ),
            lambda _part: _part['slot'] is null
        ) as signature
    from entities
    left join parameters on entities.entity_id = parameters.function_id
    where entities.role = 'function' and entities.is_overloadable
),

function_types as (
    select
        entities.entity_id,
        false as is_function,
        ancestors.arguments as signature
    from entities
    inner join {{ ref('int_ancestors') }} as ancestors on entities.entity_id = ancestors.type_id
    where ancestors.ancestor_id = {{ library_key('entities.family', "'Function'") }}
)

select * from functions
union all
select * from function_types
