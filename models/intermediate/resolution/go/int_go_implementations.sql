{{ config(materialized='table') }}

with entities as (
    select * from {{ ref('int_entities') }}
    where family = 'go' and not is_library
),

method_sets as (
    select * from {{ ref('int_go_method_sets') }}
),

wanted as (
    select
        method_sets.*,
        count(*) over (partition by method_sets.type_id) as method_count
    from method_sets
    inner join entities on method_sets.type_id = entities.entity_id
    where entities.kind = 'interface'
),

satisfied as (
    select
        types.file_id,
        types.entity_id as type_id,
        types.node_id as type_node_id,
        wanted.type_id as interface_id,
        had.method_id,
        had.is_own,
        wanted.method_id as wanted_method_id
    from wanted
    inner join method_sets as had on wanted.name = had.name and wanted.signature = had.signature
    inner join entities as types on had.type_id = types.entity_id
    where types.kind != 'interface'
    qualify count(*) over (partition by had.type_id, wanted.type_id) = wanted.method_count
)

select distinct
    satisfied.file_id,
    satisfied.type_node_id as src_id,
    interfaces.node_id as dst_id,
    'IMPLEMENTS' as type
from satisfied
inner join entities as interfaces on satisfied.interface_id = interfaces.entity_id

union all

select distinct
    methods.file_id,
    methods.node_id as src_id,
    wanted_methods.node_id as dst_id,
    'OVERRIDES' as type
from satisfied
inner join entities as methods on satisfied.method_id = methods.entity_id
inner join entities as wanted_methods on satisfied.wanted_method_id = wanted_methods.entity_id
-- A type that embeds the interface has this edge already.
anti join {{ ref('int_overrides') }} as overrides
    on methods.node_id = overrides.src_id and wanted_methods.node_id = overrides.dst_id
where methods.kind = 'method' and satisfied.is_own
