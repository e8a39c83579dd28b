{{ config(materialized='table_function', parameters=[]) }}

with related as materialized (
    select * from {{ ref('related_classes') }}()
),

declarations as materialized (
    select edges.src_id, edges.dst_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    where edges.type = 'DECLARES' and nodes.type in ({{ given_values('declared_kinds') }})
),

sizes as (
    select related.class_id, related.heirs
    from related
    inner join {{ ref('kb_nodes') }} as classes on related.class_id = classes.id
    where
        related.class_id = related.other_id
        -- A framework may merge these with their siblings.
        and not regexp_matches(classes.path, {{ given_pattern('merged_class_paths') }})
),

owners as materialized (
    select edges.dst_id as id, sizes.class_id, sizes.heirs
    from {{ ref('kb_edges') }} as edges
    left join declarations on edges.src_id = declarations.dst_id
    inner join sizes on coalesce(declarations.src_id, edges.src_id) = sizes.class_id
    where edges.type = 'CONTAINS'
),

models as materialized (
    select declarations.src_id as class_id, declared.full_name as model
    from declarations
    inner join {{ ref('kb_nodes') }} as declared on declarations.dst_id = declared.id
    where declared.type in ({{ given_values('model_kinds') }})
),

-- A function within a method has that method's object.
locals as (
    select edges.src_id as outer_id, edges.dst_id as id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as parents on edges.src_id = parents.id
    where edges.type = 'CONTAINS' and parents.kind in ('function', 'method')
),

receivers as (
    select
        used.src_id,
        used.dst_id,
        used.class_id,
        sizes.heirs,
        -- Records of a method's own model mostly come from `self`, and may then be of an heir.
        if(used.receiver = 'other' and own.model = given.model, 'self', used.receiver) as receiver
    from (
        select *, count(*) over (partition by src_id, dst_id) as receivers
        from {{ ref('kb_receivers') }}
    ) as used
    inner join sizes on used.class_id = sizes.class_id
    -- A class that only delegates to the member's owner says nothing of the object behind it.
    inner join owners on used.dst_id = owners.id
    inner join related on used.class_id = related.class_id and owners.class_id = related.other_id
    left join owners as callers on used.src_id = callers.id
    left join models as own on callers.class_id = own.class_id
    left join models as given on used.class_id = given.class_id
    qualify
        count(*) over (partition by used.src_id, used.dst_id) = used.receivers
)

select
    edges.dst_id as from_id,
    edges.src_id as to_id,
    lower(edges.type) as via,
    if(locals.id is null, receivers.receiver, 'self') as receiver,
    receivers.class_id,
    receivers.heirs
from {{ ref('kb_edges') }} as edges
left join receivers on edges.src_id = receivers.src_id and edges.dst_id = receivers.dst_id
left join locals on edges.src_id = locals.outer_id and edges.dst_id = locals.id
where edges.type in ({{ given_values('dependency_edges') }}, 'DEPENDS_ON')
union all by name
-- A call that binds to the overridden method can land in the override.
select
    edges.src_id as from_id, edges.dst_id as to_id, 'dispatch' as via, owners.class_id, owners.heirs
from {{ ref('kb_edges') }} as edges
left join owners on edges.src_id = owners.id
where edges.type = 'OVERRIDES'
union all by name
-- A framework merges a redeclared field into the one before it.
select edges.dst_id as from_id, edges.src_id as to_id, 'overrides' as via
from {{ ref('kb_edges') }} as edges
where edges.type = 'OVERRIDES' and edges.src_id in (select declarations.dst_id from declarations)
union all by name
select
    unnest([src_id, dst_id]) as from_id, unnest([dst_id, src_id]) as to_id, 'declares' as via
from declarations
