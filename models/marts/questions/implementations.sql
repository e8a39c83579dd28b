{{ config(materialized='table_function', parameters=['wanted']) }}

with recursive subtypes as (
    select src_id, dst_id, lower(type) as via
    from {{ ref('kb_edges') }}
    where type in ('EXTENDS', 'IMPLEMENTS', 'OVERRIDES', 'INHERITS_FROM')
),

matches as materialized (
    select id from {{ ref('name_matches') }}(wanted)
    qualify rank() over (order by tier) = 1
),

subjects as materialized (
    select id, if(type = 'Symbol', kind, type) as kind from {{ ref('kb_nodes') }}
    where
        id in (select matches.id from matches)
        and type in ({{ given_values('passage_kinds') }}, {{ given_values('declared_kinds') }})
),

-- A base from outside the graph has no node, only the references that name it.
outside as (
    select node_id as id, lower(type) as via
    from {{ ref('kb_unresolved') }}
    where
        type in ('EXTENDS', 'IMPLEMENTS')
        and name = string_split(replace(wanted, '::', '.'), '.')[-1]
    union all
    select id, 'inherits_from' as via
    from {{ ref('kb_nodes') }}
    where if(
        type in ({{ given_values('model_kinds') }}),
        list_contains((attrs -> 'inherit')::varchar[], wanted),
        false
    )
),

starts as (
    select id, 0 as depth, null::varchar as via, null::uuid as through_id from subjects
    union all
    select id, 1 as depth, min(via) as via, null::uuid as through_id
    from outside
    where
        not exists (
            select 1 from subjects
            where subjects.kind in (
                'class', 'interface', 'trait', 'struct', 'record', {{ given_values('model_kinds') }}
            )
        )
    group by id
),

walk (id, depth, via, through_id) {{ using_key('id') }} as (
    select * from starts
    union all
    select subtypes.src_id, walk.depth + 1, arg_min(subtypes.via, walk.id), min(walk.id)
    from walk
    inner join subtypes on walk.id = subtypes.dst_id
    anti join recurring.walk as seen on subtypes.src_id = seen.id and seen.depth > 0
    group by subtypes.src_id, walk.depth
)

select
    walk.depth,
    {{ answer_columns('nodes') }},
    walk.via,
    coalesce({{ answer_name('bases') }}, wanted) as through,
    walk.through_id
from walk
inner join {{ ref('kb_nodes') }} as nodes on walk.id = nodes.id
left join {{ ref('kb_nodes') }} as bases on walk.through_id = bases.id
where walk.depth > 0
order by walk.depth, nodes.repo, nodes.path, nodes.line_start
{{ limit_or_error(
    'exists (from matches) or exists (from outside)', "'nothing is named ' || wanted"
) }}
