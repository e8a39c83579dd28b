{{ config(materialized='table_function', parameters=['removed']) }}

with recursive gone as materialized (
    {{ removed_rows() }}
),

classes as (
    {{ given_rows('model_classes') }}
),

named as materialized (
    select wanted.name, nodes.id, wanted.owner = wanted.own_type as is_own
    from (select name, path, owners[1] as own_type, unnest(owners) as owner from gone) as wanted
    inner join {{ ref('kb_nodes') }} as nodes
        on wanted.owner = if(nodes.type = 'Symbol', nodes.short_name, nodes.full_name)
    where nodes.type in ('Symbol', {{ given_values('model_kinds') }})
    -- Where its own file still has the type, others of that name are not meant.
    qualify
        nodes.path = wanted.path
        or not is_own
        or not bool_or(nodes.path = wanted.path) over (partition by wanted.path, wanted.owner)
    union
    select gone.name, classes.node_id as id, false as is_own
    from gone
    inner join classes on gone.model = classes.model
),

-- A type that is gone itself is still named as a base.
first_heirs as (
    select name, id from named
    where is_own
    union
    select gone.name, bases.node_id as id
    from gone
    inner join {{ ref('kb_unresolved') }} as bases on gone.owners[1] = bases.name
    where bases.type in ('EXTENDS', 'IMPLEMENTS')
),

ancestors (name, id) as (
    select name, id from named
    union
    select ancestors.name, edges.dst_id
    from ancestors
    inner join {{ ref('kb_edges') }} as edges on ancestors.id = edges.src_id
    where edges.type in ('EXTENDS', 'IMPLEMENTS', 'INHERITS_FROM')
),

heirs (name, id) as (
    select name, id from first_heirs
    union
    select heirs.name, edges.src_id
    from heirs
    inner join {{ ref('kb_edges') }} as edges on heirs.id = edges.dst_id
    where edges.type in ('EXTENDS', 'IMPLEMENTS')
)

select name, id, false as is_heir from ancestors
union all
select name, id, true as is_heir from heirs
