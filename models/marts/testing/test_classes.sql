{{ config(materialized='table_function', parameters=['method_ids']) }}

with recursive bases as materialized (
    select src_id as class_id, dst_id as base_id from {{ ref('kb_edges') }}
    where type in ('EXTENDS', 'IMPLEMENTS')
),

members as materialized (
    select edges.src_id as class_id, methods.id, methods.short_name
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as methods on edges.dst_id = methods.id
    where
        edges.type = 'CONTAINS' and methods.kind = 'method'
        and methods.short_name in (
            select given.short_name from {{ ref('kb_nodes') }} as given
            where given.id in (select unnest(method_ids::uuid[]))
        )
),

heirs (id, short_name, class_id) as (
    select id, short_name, class_id from members
    where id in (select unnest(method_ids::uuid[]))
    union
    select heirs.id, heirs.short_name, bases.class_id
    from heirs
    inner join bases on heirs.class_id = bases.base_id
    anti join members on bases.class_id = members.class_id and heirs.short_name = members.short_name
),

ancestors (class_id, ancestor_id) as (
    select class_id, class_id as ancestor_id from heirs
    union
    select ancestors.class_id, bases.base_id
    from ancestors
    inner join bases on ancestors.ancestor_id = bases.class_id
),

outside_bases as (
    select ancestors.class_id, string_agg(distinct outside.name, ', ') as names
    from ancestors
    inner join {{ ref('kb_unresolved') }} as outside
        on ancestors.ancestor_id = outside.node_id and outside.type = 'EXTENDS'
    group by ancestors.class_id
),

classes as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', 'select class_id as id from heirs') }}
)

select
    heirs.id,
    heirs.class_id,
    classes.repo,
    classes.path,
    concat(classes.short_name, '(', outside_bases.names, ')') as lineage
from heirs
inner join classes on heirs.class_id = classes.id
left join outside_bases on heirs.class_id = outside_bases.class_id
where
    classes.type = 'Symbol'
    and classes.kind != 'interface'
    and not coalesce(list_contains((classes.attrs -> 'modifiers')::varchar[], 'abstract'), false)
