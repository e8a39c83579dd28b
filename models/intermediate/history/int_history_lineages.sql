with recursive

-- The live state of a thing ranks first, and else its last one.
states as materialized (
    select
        state_key,
        repo,
        type,
        path,
        name,
        bool_or(is_live) as is_live,
        max(last_position) as last_position,
        row_number() over (
            order by bool_or(is_live) desc, max(last_position) desc, state_key
        ) as rank
    from {{ ref('int_history_items') }}
    group by state_key, repo, type, path, name
),

neighbours as materialized (
    select distinct
        unnest([old_key, new_key]) as from_key,
        unnest([new_key, old_key]) as to_key
    from {{ ref('int_history_links') }}
),

-- The best rank spreads along the links. Ranks only fall, so this ends whatever the cycles.
labels (state_key, rank, is_live) {{ using_key('state_key') }} as (
    select
        state_key,
        rank,
        is_live
    from states
    semi join neighbours on states.state_key = neighbours.from_key

    union all

    select
        neighbours.to_key,
        min(labels.rank) as rank,
        false as is_live
    from labels
    inner join neighbours on labels.state_key = neighbours.from_key
    inner join recurring.labels as known on neighbours.to_key = known.state_key
    where labels.rank < known.rank and not known.is_live
    group by neighbours.to_key
)

select
    states.state_key,
    {{ node_id(
        'heads.repo', 'heads.type', 'heads.path',
        "if(heads.is_live, heads.name, heads.name || '@' || heads.state_key)"
    ) }} as lineage_id
from states
left join labels on states.state_key = labels.state_key
inner join states as heads on coalesce(labels.rank, states.rank) = heads.rank
