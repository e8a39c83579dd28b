{{ config(materialized='table_function', parameters=['node_ids']) }}

with recursive edges as (
    select
        src_id,
        dst_id,
        type
    from {{ ref('kb_edges') }}
),

holdings as (
    select
        src_id as holder_id,
        dst_id as held_id
    from edges
    where type in ('CONTAINS', 'DECLARES')
    union all
    -- A component holds its files, and a model what the class that declares it holds.
    select
        edges.dst_id as holder_id,
        edges.src_id as held_id
    from edges
    inner join {{ ref('kb_nodes') }} as holders on edges.dst_id = holders.id
    where
        (edges.type = 'DEFINED_IN' and holders.type in ({{ given_values('component_kinds') }}))
        or (edges.type = 'DECLARES' and holders.type in ({{ given_values('model_kinds') }}))
),

held as (
    select unnest(node_ids::uuid[]) as node_id
    union
    select holdings.held_id as node_id
    from held
    inner join holdings on held.node_id = holdings.holder_id
)

select node_id from held
where not list_contains(node_ids::uuid[], node_id)
