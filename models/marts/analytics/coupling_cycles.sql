{{ config(materialized='table_function') }}

with recursive pairs as (
    select
        [src_repo, src_unit] as source,
        [dst_repo, dst_unit] as target
    from {{ ref('kb_coupling') }}
),

reachable (source, target) as (
    select source, target from pairs
    union
    select reachable.source, pairs.target
    from reachable
    inner join pairs on reachable.target = pairs.source
),

-- Units that reach each other are in one cycle, which its first unit stands for.
members as (
    select
        there.source as unit,
        min(there.target) as first_unit
    from reachable as there
    inner join reachable as back on there.source = back.target and there.target = back.source
    group by there.source
)

select
    dense_rank() over (order by first_unit) as cycle,
    count(*) over (partition by first_unit) as size,
    unit[1] as repo,
    unit[2] as unit
from members
order by cycle, repo, members.unit
