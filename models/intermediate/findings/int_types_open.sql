{{ config(materialized='table', meta={'looks_up': ['int_definitions']}) }}

with types as (
    select definition_id, entity_id, node_id, kind from {{ ref('int_definitions') }}
    where role = 'type'
),

marked as (
    select
        marks.file_id,
        types.entity_id as type_id,
        false as is_interface,
        marks.is_partial and count(*) over (partition by types.entity_id) = 1 as is_lone_part
    from {{ ref('stg_open_types') }} as marks
    inner join types on marks.definition_id = types.definition_id
),

derived as (
    select
        bases.file_id,
        types.entity_id as type_id,
        -- By convention, a name such as `IDisposable` is that of an interface.
        types.kind = 'interface' or regexp_matches(bases.name, '^I[A-Z][a-z]') as is_interface,
        false as is_lone_part
    from {{ ref('int_base_references') }} as bases
    inner join types on bases.src_id = types.node_id
    where
        bases.type = 'EXTENDS'
        and bases.dst_id is null
        and bases.name not in ('ABC', 'Generic', 'Object', 'Protocol', 'object')
),

own as (
    select * from marked
    union
    select * from derived
)

select * from own
union
select null as file_id, ancestors.type_id, own.is_interface, false as is_lone_part
from own
inner join {{ ref('int_ancestors') }} as ancestors on own.type_id = ancestors.ancestor_id
