with commits as (
    select * from {{ ref('stg_commits') }}
),

states as (
    select distinct
        state_key,
        node_id,
        lineage_id,
        equals_live
    from {{ ref('int_history_states') }}
    where type != 'Section'
),

steps as (
    select
        links.repo,
        links.position,
        commits.commit_id,
        commits.committed_at,
        older.node_id as src_id,
        newer.node_id as dst_id,
        older.equals_live as leaves_live,
        newer.equals_live as reaches_live
    from {{ ref('int_history_links') }} as links
    inner join states as older on links.old_key = older.state_key
    inner join states as newer on links.new_key = newer.state_key
    inner join commits on links.repo = commits.repo and links.position = commits.position
    where
        links.is_replacement
        and older.node_id != newer.node_id
        and older.lineage_id = newer.lineage_id
),

arrivals as (
    select
        dst_id as node_id,
        max(position) as position
    from steps
    group by dst_id
)

select
    steps.repo,
    steps.src_id,
    steps.dst_id,
    first(steps.commit_id order by steps.position) as commit_id,
    first(steps.committed_at order by steps.position) as replaced_at
from steps
left join arrivals as left_state on steps.src_id = left_state.node_id
inner join arrivals as reached_state on steps.dst_id = reached_state.node_id
-- A revert would close a loop, so a state takes its place in the chain from its last arrival.
where
    not steps.leaves_live
    and (steps.reaches_live or coalesce(left_state.position, -1) < reached_state.position)
group by steps.repo, steps.src_id, steps.dst_id
