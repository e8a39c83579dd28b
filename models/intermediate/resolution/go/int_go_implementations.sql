with entities as (
    select * from {{ ref('int_entities') }}
    where family = 'go' and not is_library
),

own_methods as (
    select members.owner_id, members.name, members.entity_id as method_id, shapes.shape
    from {{ ref('int_own_members') }} as members
    inner join {{ ref('stg_go_methods') }} as shapes on members.entity_id = shapes.definition_id
),

embedded as (
    select ancestors.*
    from {{ ref('int_ancestors') }} as ancestors
    inner join entities on ancestors.type_id = entities.entity_id
    where ancestors.is_inherited
),

-- An embedded type lends the methods that nothing nearer has.
method_sets as (
    select * from (
        select owner_id as type_id, 0 as depth, own_methods.* from own_methods
        union all
        select embedded.type_id, embedded.depth, own_methods.*
        from embedded
        inner join own_methods on embedded.ancestor_id = own_methods.owner_id
    ) as offered
    qualify row_number() over (partition by type_id, name order by depth, method_id) = 1
),

-- The methods of an interface from outside are unknown, so only embedding it is sure to meet them.
outside_bases as (
    select embedded.type_id, list(embedded.ancestor_id) as base_ids
    from embedded
    anti join entities on embedded.ancestor_id = entities.entity_id
    group by embedded.type_id
),

wanted as (
    select
        method_sets.*,
        count(*) over (partition by method_sets.type_id) as method_count
    from method_sets
    inner join entities on method_sets.type_id = entities.entity_id
    where entities.kind = 'interface'
),

matches as (
    select
        types.file_id,
        types.entity_id as type_id,
        types.node_id as type_node_id,
        wanted.type_id as interface_id,
        had.method_id,
        had.depth = 0 as is_own,
        wanted.method_id as wanted_method_id
    from wanted
    inner join method_sets as had on wanted.name = had.name and wanted.shape = had.shape
    inner join entities as types on had.type_id = types.entity_id
    where types.kind != 'interface'
    qualify count(*) over (partition by had.type_id, wanted.type_id) = wanted.method_count
),

satisfied as (
    select matches.*
    from matches
    left join outside_bases as needed on matches.interface_id = needed.type_id
    left join outside_bases as given on matches.type_id = given.type_id
    where needed.type_id is null or given.type_id is not null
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
