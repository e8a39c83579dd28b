{{ config(materialized='table', meta={
    'id': 'entity_id',
    'key': file_of('entity_id'),
    'by_key': all_by(file_of('type_id'), ['int_ancestors', 'int_bases']),
    'needs_only': {'int_entities': in_keys(file_of('entity_id')) ~ '
        or entity_id in (select ancestor_id from int_ancestors)
    '},
    'reach': {'int_entities': files_of('
        select entity_id from changed
        union select type_id from int_ancestors where ancestor_id in (select entity_id from changed)
    ')},
}) }}

with entities as (
    select * from {{ ref('int_entities') }}
),

-- A stub gives a type a trait by deriving it from a marker type, such as Primitive.
lineages as (
    select entity_id, entity_id as ancestor_id, true as is_inherited from entities
    union all
    select type_id, ancestor_id, is_inherited from {{ ref('int_ancestors') }}
),

function_types as (
    select {{ library_key('family', "'Function'") }} as entity_id
    from {{ ref('language_families') }}
),

-- The first bound of a type parameter. Every type meets the bound Object.
bounds as (
    select bases.type_id, arg_min(bases.base_id, bases.position) as bound_id
    from {{ ref('int_bases') }} as bases
    inner join entities on bases.type_id = entities.entity_id
    where
        entities.role = 'type_parameter'
        and bases.base_id != {{ library_key('entities.family', "'Object'") }}
    group by bases.type_id
),

traits as (
    select
        entities.entity_id,
        entities.is_library,
        entities.kind = 'interface' as is_interface,
        entities.kind = 'enum' as is_enum,
        entities.role = 'type_parameter' as is_type_parameter,
        bounds.bound_id,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Primitive'") }})
            as is_primitive,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Array'") }}) as is_array,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Integer'") }})
            as is_integer,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Descriptor'") }})
            as is_descriptor,
        bool_or(
            lineages.ancestor_id = {{ library_key('entities.family', "'Function'") }}
            or entities.role = 'function'
        ) as is_callable,
        -- It may have members that the graph lacks. These markers add none, and neither does the
        -- one which says that a lambda can stand for an interface.
        bool_or(
            coalesce(
                ancestors.is_library
                and ancestors.name not in ('Object', 'Primitive', 'Descriptor', 'Serializable')
                and (
                    ancestors.name != 'Function'
                    or lineages.is_inherited
                    or coalesce(entities.kind, '') not in ('class', 'interface')
                ),
                lineages.ancestor_id not in (
                    {{ library_key('entities.family', "'ABC'") }},
                    {{ library_key('entities.family', "'Serializable'") }}
                )
            )
        ) as has_outside_ancestor,
        -- It may also have bases that the graph lacks, since not even a stub describes one base.
        bool_or(not entities.is_library and lineages.is_inherited and ancestors.entity_id is null)
            as has_unknown_ancestor
    from entities
    inner join lineages on entities.entity_id = lineages.entity_id
    left join entities as ancestors on lineages.ancestor_id = ancestors.entity_id
    left join bounds on entities.entity_id = bounds.type_id
    where entities.role != 'value'
    group by all
)

select * from traits
union all by name
-- A value has no traits, but its row tells it from a type that the graph does not know.
select entity_id from entities
where role = 'value'
union all by name
-- Function is the type of every closure, even in a language whose stub does not declare it.
select
    function_types.entity_id, true as is_library, true as is_callable, false as has_outside_ancestor
from function_types
anti join entities on function_types.entity_id = entities.entity_id
