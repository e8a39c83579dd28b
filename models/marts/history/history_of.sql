{{ config(materialized='table_function', parameters=['lineages']) }}

with states as (
    select * from {{ ref('kb_states') }}
    where list_contains(lineages::uuid[], lineage_id)
),

-- A commit goes by its tags where it has any.
commits as (
    select
        repo,
        position,
        parents,
        commit,
        coalesce(
            string_agg(name, ', ' order by name) filter (kind = 'tag'),
            string_agg(name, ', ' order by name)
        ) as version,
        min(released_at) as released_at
    from {{ ref('kb_versions') }}
    group by repo, position, parents, commit
),

things as (
    select distinct repo, lineage_id from states
),

held as (
    select
        commits.*,
        things.lineage_id,
        states.* exclude (repo, lineage_id)
    from commits
    inner join things on commits.repo = things.repo
    left join states
        on
            things.lineage_id = states.lineage_id
            and commits.position between states.first_position and states.last_position
),

compared as (
    select
        later.*,
        (
            select
                list({
                    'hash': earlier.hash,
                    'place': (earlier.path, earlier.name),
                    'short_name': earlier.short_name,
                    'signature': earlier.signature
                } order by earlier.position)
            from held as earlier
            where
                later.lineage_id = earlier.lineage_id
                and list_contains(later.parents, earlier.position)
        ) as befores
    from held as later
),

-- A merge that takes a state from one of its parents changes nothing itself.
classified as (
    select
        *,
        list_filter(befores, lambda b: b.hash is not null) as present,
        list_filter(befores, lambda b: b.hash is not distinct from hash) as same,
        case
            when befores is null then if(hash is null, null, 'first seen')
            when list_contains(list_transform(same, lambda b: b.place), (path, name)) then null
            when same != [] then if(hash is null, null, 'moved')
            when hash is null then 'removed'
            when present = [] then 'added'
            when type = 'Symbol' and short_name != present[1]['short_name'] then 'renamed'
            when signature != present[1]['signature'] then 'signature changed'
            else 'changed'
        end as change
    from compared
)

select
    version,
    commit,
    released_at,
    change,
    path,
    name,
    line_start as line,
    signature,
    node_id
from classified
where change is not null
order by position, path, name
