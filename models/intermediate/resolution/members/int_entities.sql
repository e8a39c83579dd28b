{%- set unlimited = 1000000 -%}
{{ config(materialized='table', meta={
    'id': 'entity_id',
    'by_key': ['stg_code_files', 'int_definitions', 'int_types'],
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where role not in ('file', 'namespace', 'alias', 'block')
),

types as (
    select * from {{ ref('int_types') }}
),

given_types as (
    select definition_id, list_sort(list({{ head_part('type_id') }})) as term
    from {{ ref('int_given_definition_types') }}
    group by definition_id
),

arities as (
    select
        definition_id,
        count(*) filter (where not is_optional and not is_variadic) as min_arity,
        if(bool_or(is_variadic), {{ unlimited }}, count(*)) as max_arity
    from {{ ref('stg_code_parameters') }}
    group by definition_id
)

select
    definitions.entity_id,
    definitions.file_id,
    definitions.family,
    definitions.name,
    definitions.role,
    definitions.kind,
    definitions.node_id,
    definitions.is_symbol,
    definitions.is_library,
    definitions.is_overloadable,
    definitions.is_extension,
    definitions.is_virtual,
    definitions.is_conditional,
    definitions.spaces,
    definitions.preference,
    definitions.type_arity,
    coalesce(given_types.term, types.term) as declared,
    if(given_types.term is null and definitions.has_value, definitions.definition_id, null)
        as inferred_from_id,
    -- Where functions cannot be overloaded, a call means the one function whatever it passes.
    if(definitions.is_overloadable, coalesce(arities.min_arity, 0), 0)::integer as min_arity,
    if(definitions.is_overloadable, coalesce(arities.max_arity, 0), {{ unlimited }})::integer
        as max_arity
from definitions
left join types on definitions.type_id = types.type_id
left join given_types on definitions.definition_id = given_types.definition_id
left join arities on definitions.definition_id = arities.definition_id
-- The first part of a partial type stands for all of them. A library type's id is made from its
-- name, so there the first definition is picked.
where
    definitions.definition_id = definitions.entity_id
    or definitions.definition_id in (
        select min(parts.definition_id) from definitions as parts
        where parts.is_library
        group by parts.entity_id
    )
