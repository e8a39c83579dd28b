{{ config(materialized='table_function', parameters=['ids', 'depths']) }}

with reached as (
    select
        unnest(ids::uuid[]) as id,
        unnest(depths::integer[]) as depth
),

entry_points as (
    select
        *,
        unnest([id, handler_id]) as reached_by
    from {{ ref('kb_entry_points') }}
)

select
    min(reached.depth) as depth,
    entry_points.kind,
    entry_points.name,
    entry_points.repo,
    entry_points.path,
    entry_points.line,
    entry_points.id
from entry_points
inner join reached on entry_points.reached_by = reached.id
group by all
order by all
