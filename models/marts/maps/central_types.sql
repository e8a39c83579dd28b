{{ config(materialized='table_function', parameters=[]) }}

with nodes as materialized (
    select id, repo, path, type, kind from {{ ref('kb_nodes') }}
    where (attrs ->> 'test') is null and path is not null
),

types as (
    select id, repo, path from nodes
    where type = 'Symbol' and kind in ('class', 'struct', 'interface', 'trait', 'record')
),

-- Whoever uses a member uses its type.
parts as (
    select id, id as type_id from types
    union all
    select edges.dst_id as id, edges.src_id as type_id
    from {{ ref('kb_edges') }} as edges
    semi join types on edges.src_id = types.id
    where edges.type = 'CONTAINS'
),

counted as (
    select types.id, count(distinct [users.repo, users.path]) as users
    from {{ ref('kb_edges') }} as edges
    inner join parts on edges.dst_id = parts.id
    inner join types on parts.type_id = types.id
    inner join nodes as users on edges.src_id = users.id
    where
        edges.type in ({{ given_values('dependency_edges') }})
        and users.type in ('Symbol', 'File')
        and users.path != types.path
    group by types.id
)

select
    {{ answer_columns('named') }},
    counted.users
from counted
inner join {{ ref('kb_nodes') }} as named on counted.id = named.id
order by counted.users desc, named.full_name asc, named.path asc
