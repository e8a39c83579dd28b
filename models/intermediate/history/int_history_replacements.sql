with commits as (
    select * from {{ ref('stg_commits') }}
),

states as (
    select
        state_key,
        node_id,
        lineage_id,
        equals_live,
        min(first_position) as first_position
    from {{ ref('int_history_states') }}
    where type != 'Section'
    group by all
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
        newer.equals_live as reaches_live,
        len(commits.parents) > 1 and newer.first_position < links.position as is_merged_in
    from {{ ref('int_history_links') }} as links
    inner join states as older on links.old_key = older.state_key
    inner join states as newer on links.new_key = newer.state_key
    inner join commits on links.repo = commits.repo and links.position = commits.position
    where
        links.is_replacement
        and older.node_id != newer.node_id
        and older.lineage_id = newer.lineage_id
),

-- A merge repeats what one branch did, in one stride, for the branch that had not done it.
own_steps as (
    select * from steps
    qualify not is_merged_in or position = min(position) over (partition by src_id)
),

arrivals as (
    select
        dst_id as node_id,
        max(position) as position
    from own_steps
    group by dst_id
)

select
    own_steps.repo,
    own_steps.src_id,
    own_steps.dst_id,
    first(own_steps.commit_id order by own_steps.position) as commit_id,
    first(own_steps.committed_at order by own_steps.position) as replaced_at
from own_steps
left join arrivals as left_state on own_steps.src_id = left_state.node_id
inner join arrivals as reached_state on own_steps.dst_id = reached_state.node_id
-- A revert would close a loop, so a state takes its place in the chain from its last arrival.
where
    not own_steps.leaves_live
    and (own_steps.reaches_live or coalesce(left_state.position, -1) < reached_state.position)
group by own_steps.repo, own_steps.src_id, own_steps.dst_id
