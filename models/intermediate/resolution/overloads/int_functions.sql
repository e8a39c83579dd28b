{{ config(materialized='table', meta={'looks_up': ['int_definitions']}) }}

with entities as (
    select * from {{ ref('int_entities') }}
    where role = 'constructor' or (role = 'function' and (is_overloadable or type_arity > 0))
),

templates as (
    {{ given_rows('templates') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

private_symbols as (
    select node_id from {{ ref('stg_symbols') }}
    where visibility = 'private'
),

generic as (
    select distinct function_id from {{ ref('int_parameters') }}
    where is_generic
),

overriding as (
    select distinct function_id from {{ ref('int_parameters') }}
    where inherits_default
)

select
    entities.entity_id as function_id,
    entities.family,
    coalesce(families.has_reified_generics, false) as has_reified_generics,
    entities.role,
    entities.is_library,
    entities.is_overloadable,
    entities.is_extension,
    entities.preference,
    entities.type_arity,
    entities.min_arity,
    entities.max_arity,
    templates.min_type_arguments,
    templates.is_constrained,
    -- Definitions for different builds are all meant, and so are all their results.
    if(entities.is_conditional, null, entities.declared[1].entity_id) as result_type_id,
    -- Another overload takes as many arguments and returns another type.
    not entities.is_library
    and min(result_type_id) over overloads != max(result_type_id) over overloads as result_varies,
    generic.function_id is not null as has_generic_parameter,
    overriding.function_id is not null as inherits_defaults,
    coalesce(parents.kind = 'interface', false) as is_in_interface,
    if(private_symbols.node_id is not null and parents.role = 'type', parents.entity_id, null)
        as private_to_id
from entities
inner join definitions on entities.entity_id = definitions.definition_id
inner join definitions as parents on definitions.parent_id = parents.definition_id
left join {{ ref('language_families') }} as families on entities.family = families.family
left join private_symbols on entities.node_id = private_symbols.node_id
left join templates on entities.entity_id = templates.function_id
left join generic on entities.entity_id = generic.function_id
left join overriding on entities.entity_id = overriding.function_id
where
    entities.is_overloadable
    or entities.type_arity > 0
    or (entities.role = 'constructor' and generic.function_id is not null)
window overloads as (partition by parents.entity_id, entities.name, entities.max_arity)
