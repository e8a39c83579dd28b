{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_own_members'] + given('prototypes')),
    'reach': {
        'int_entities': 'select name from int_own_members semi join changed using (entity_id)',
        'int_parameters': 'select name from int_own_members semi join changed on entity_id = function_id',
    },
    'looks_up': ['int_definitions', 'int_entities'],
}) }}

with entities as (
    select * from {{ ref('int_entities') }}
),

prototypes as (
    {{ given_rows('prototypes') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

-- The head of each parameter's type, or null for a type parameter.
signatures as (
    select
        function_id,
        list(if(term[1].slot is null, term[1].entity_id, null) order by position) as type_ids
    from {{ ref('int_parameters') }}
    group by function_id
),

members as (
    select
        members.owner_id,
        members.name,
        entities.entity_id,
        coalesce(entities.node_id, prototypes.node_id) as node_id,
        entities.file_id,
        entities.spaces,
        if(definitions.parent_role = 'block', definitions.parent_id, null) as block_id,
        if(entities.is_overloadable, coalesce(signatures.type_ids, []), null) as type_ids
    from {{ ref('int_own_members') }} as members
    inner join entities on members.entity_id = entities.entity_id
    inner join definitions on members.entity_id = definitions.definition_id
    left join signatures on members.entity_id = signatures.function_id
    left join prototypes
        on members.entity_id = prototypes.prototype_id
    where
        entities.is_virtual
        and coalesce(entities.node_id, prototypes.node_id) is not null
        and not members.is_extension
),

-- Each direct base, followed by its own ancestors.
lineages as (
    select type_id, definition_id, base_id, base_id as ancestor_id, 0 as position
    from {{ ref('int_bases') }}
    where relation != 'delegates' and not is_ambiguous
    union all
    select
        bases.type_id, bases.definition_id, bases.base_id, ancestors.ancestor_id, ancestors.position
    from {{ ref('int_bases') }} as bases
    inner join {{ ref('int_ancestors') }} as ancestors on bases.base_id = ancestors.type_id
    where bases.relation != 'delegates' and not bases.is_ambiguous and ancestors.is_inherited
),

-- Materialized, or DuckDB would first pair all the methods of one name.
lookups as materialized (
    select members.*, lineages.base_id, lineages.ancestor_id, lineages.position
    from members
    inner join lineages on members.owner_id = lineages.type_id
    -- A method of an impl block answers to that block's trait alone.
    where coalesce(members.block_id = lineages.definition_id, true)
)

select distinct
    own.file_id,
    own.name,
    own.node_id as src_id,
    inherited.node_id as dst_id
from lookups as own
inner join members as inherited
    on own.ancestor_id = inherited.owner_id and own.name = inherited.name
where
    own.entity_id != inherited.entity_id
    and {{ in_space('own.spaces', 'inherited.spaces') }}
    -- Overloads must agree in their parameters. A type parameter agrees with any type.
    and coalesce(len(own.type_ids) = len(inherited.type_ids), true)
    and coalesce(list_bool_and(list_transform(
        list_zip(own.type_ids, inherited.type_ids),
        lambda _pair: coalesce(_pair[1] = _pair[2], true)
    )), true)
qualify rank() over (partition by own.entity_id, own.base_id order by own.position) = 1
