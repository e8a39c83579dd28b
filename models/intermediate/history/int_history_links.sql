with steps as (
    select * from {{ ref('int_history_steps') }}
),

items as (
    select * from {{ ref('int_history_items') }}
),

commits as (
    select * from {{ ref('stg_commits') }}
),

states as (
    select
        state_key,
        repo,
        type,
        path,
        name,
        min(first_position) as position
    from items
    group by all
),

namesakes as (
    select
        repo,
        position,
        state_key as new_key,
        lag(state_key) over (partition by repo, type, path, name order by position) as old_key
    from states
),

-- A merge repeats in one stride, and less exactly, what one side did for the side that had not.
own_steps as (
    select steps.*
    from steps
    inner join commits on steps.repo = commits.repo and steps.position = commits.position
    left join states as new_states on steps.new_key = new_states.state_key
    where steps.old_key is not null
    qualify
        len(commits.parents) = 1
        or new_states.position = steps.position
        or steps.position = min(steps.position) over (partition by steps.old_key)
),

pairs as (
    select * from own_steps
    where new_key is not null
),

moved_away as (
    select pairs.old_key
    from pairs
    inner join states as old_states on pairs.old_key = old_states.state_key
    inner join states as new_states on pairs.new_key = new_states.state_key
    where (old_states.path, old_states.name) != (new_states.path, new_states.name)
),

removals as (
    select
        old_key,
        min(position) as position
    from steps
    where new_key is null
    group by old_key
)

select
    repo,
    position,
    old_key,
    new_key,
    true as is_replacement
from pairs

union all

-- A name that was deleted and came back, or that arose on two branches, is one thing's.
-- A name that is taken again after its bearer moved is not.
select
    namesakes.repo,
    namesakes.position,
    namesakes.old_key,
    namesakes.new_key,
    coalesce(removals.position < namesakes.position, false) as is_replacement
from namesakes
left join removals on namesakes.old_key = removals.old_key
anti join pairs on namesakes.new_key = pairs.new_key
anti join moved_away on namesakes.old_key = moved_away.old_key
where namesakes.old_key is not null
