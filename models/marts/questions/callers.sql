{{ config(materialized='table_function', parameters=['wanted']) }}

with recursive subjects as materialized (
    select * from {{ ref('named') }}(wanted)
),

-- Creating an object calls its type or one of its constructors.
targets as (
    select id from subjects
    union
    select nodes.id
    from {{ ref('kb_edges') }} as edges
    inner join subjects on edges.src_id = subjects.id and subjects.type = 'Symbol'
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    where edges.type = 'CONTAINS' and nodes.kind = 'constructor'
    union
    -- Whoever requests a route runs its handler.
    select edges.src_id as id
    from {{ ref('kb_edges') }} as edges
    inner join subjects on edges.dst_id = subjects.id
    where edges.type = 'HANDLED_BY'
    union
    -- Code reads a model's field through the symbol that declares it, and strings name the field.
    select unnest([node_id, symbol_id]) as id
    from ({{ given_rows('model_members') }})
    where node_id in (select subjects.id from subjects)
),

overrides as materialized (
    select
        unnest([src_id, dst_id]) as from_id, unnest([dst_id, src_id]) as to_id,
        unnest(['base', 'override']) as via
    from {{ ref('kb_edges') }}
    where type = 'OVERRIDES'
),

-- A walk keeps its direction: a call of one override never reaches another beside it.
family (id, via) {{ using_key('id') }} as (
    select id, 'direct' as via from targets
    union all
    select overrides.to_id, min(overrides.via)
    from family
    inner join
        overrides
        on family.id = overrides.from_id and family.via in ('direct', overrides.via)
    anti join recurring.family as seen on overrides.to_id = seen.id
    group by overrides.to_id
),

edges as materialized (
    {{ rows_at(ref('kb_edges'), 'dst_id', 'from family') }}
),

nodes as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', 'select unnest([src_id, dst_id]) as id from edges') }}
),

in_interfaces as (
    select edges.dst_id as id
    from edges
    inner join family on edges.dst_id = family.id and family.via = 'base'
    inner join nodes on edges.src_id = nodes.id
    where edges.type = 'CONTAINS' and nodes.kind in ('interface', 'trait')
)

select
    {{ answer_columns('sources') }},
    (edges.attrs -> 'lines')::integer[] as lines,
    case
        when edges.type in ({{ given_values('wiring_edges') }}) then lower(edges.type)
        when edges.type != 'CALLS' then 'reference'
        when family.via = 'direct' and (edges.attrs ->> 'receiver') is not null then 'inferred'
        when in_interfaces.id is not null then 'interface'
        else family.via
    end as via,
    {{ answer_name('callees') }} as through,
    callees.id as through_id
from family
inner join edges
    on
        family.id = edges.dst_id
        and edges.type in ('CALLS', 'REFERENCES', 'USES', {{ given_values('wiring_edges') }})
inner join nodes as sources on edges.src_id = sources.id and sources.type != 'Section'
inner join nodes as callees on family.id = callees.id
left join in_interfaces on family.id = in_interfaces.id
where edges.type != 'USES' or callees.kind in ('table', 'constant')
order by
    (sources.attrs ->> 'test') is not null,
    family.via != 'direct', edges.type, sources.repo, sources.path, sources.line_start, callees.id
