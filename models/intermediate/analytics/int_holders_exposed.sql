{{ config(materialized='table') }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where role in ('type', 'block') and not is_library
),

marked as (
    select node_id from {{ ref('stg_symbols') }}
    where len(attributes) > 0
),

-- A library calls the methods of its subclasses, and of the classes that are marked for it.
handed_over as (
    select entity_id from {{ ref('int_type_traits') }}
    where has_outside_ancestor
    union
    select entity_id from definitions
    where role = 'type' and node_id in (select marked.node_id from marked)
),

exposed_types as (
    select entity_id from handed_over
    union
    select ancestor_id from {{ ref('int_ancestors') }}
    where type_id in (select handed_over.entity_id from handed_over)
    union
    -- The methods of an object literal or of an anonymous class are written to be passed on.
    select entity_id from definitions
    where role = 'type' and coalesce(kind, 'variable') in ('variable', 'constant', 'property')
)

select file_id, definition_id from definitions
where role = 'type' and entity_id in (select exposed_types.entity_id from exposed_types)
union all
-- An impl block answers for its own trait alone.
select bases.file_id, bases.definition_id
from {{ ref('int_bases') }} as bases
semi join definitions as blocks
    on bases.definition_id = blocks.definition_id and blocks.role = 'block'
where bases.base_id not in (select definitions.entity_id from definitions)
