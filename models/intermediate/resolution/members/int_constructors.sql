{{ config(materialized='table', meta={
    'reach': {'int_definitions': whole_if("
        role in ('constructor', 'type') or constructed_id is not null
        or name in (select call_operator from language_families)
    ")},
    'looks_up': ['int_entities'],
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
    where is_inherited
),

own as (
    select distinct parents.entity_id as type_id, members.entity_id
    from definitions as members
    inner join definitions as parents on members.parent_id = parents.definition_id
    where members.role = 'constructor' and parents.role = 'type'
),

-- A type with no constructor runs that of its nearest base: of overloads, the one that needs no
-- arguments.
inherited as (
    select ancestors.type_id, own.entity_id as inherited_id
    from ancestors
    inner join own on ancestors.ancestor_id = own.type_id
    inner join {{ ref('int_entities') }} as entities on own.entity_id = entities.entity_id
    where ancestors.type_id not in (select declared.type_id from own as declared)
    qualify
        rank() over (partition by ancestors.type_id order by ancestors.position) = 1
        and entities.min_arity = 0
        and entities.node_id is not null
),

-- Such a function is no constructor, and calling the type may still mean it.
factories as (
    select types.entity_id as type_id, functions.entity_id
    from definitions as functions
    inner join definitions as types on functions.constructed_id = types.definition_id
),

own_operators as (
    select definitions.parent_entity_id as type_id, definitions.entity_id, definitions.preference
    from definitions
    inner join {{ ref('language_families') }} as families
        on definitions.family = families.family and definitions.name = families.call_operator
    where definitions.role = 'function' and definitions.parent_role = 'type'
),

operators as (
    select type_id, entity_id as operator_id
    from (
        select *, 0 as position from own_operators
        union all
        select ancestors.type_id, bases.entity_id, bases.preference, ancestors.position
        from ancestors
        inner join own_operators as bases on ancestors.ancestor_id = bases.type_id
    ) as candidates
    qualify rank() over (partition by type_id order by position, preference) = 1
)

select * from own
union all by name
select * from factories
union all by name
select * from inherited
union all by name
select * from operators
