{{ config(materialized='table_function', parameters=['report']) }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
),

edges as (
    select src_id, dst_id, type, type in ('CALLS', 'REFERENCES') as is_use
    from {{ ref('kb_edges') }}
    where type in ('CALLS', 'REFERENCES', 'OVERRIDES', 'CONTAINS') and src_id != dst_id
),

clues as materialized (
    select report_clues.*, nodes.repo, nodes.path
    from {{ ref('report_clues') }}(report) as report_clues
    inner join nodes on report_clues.node_id = nodes.id
),

names as (
    select node_id, sum(strength) as strength from clues
    where clue != 'path'
    group by node_id
),

direct as materialized (
    select
        words.passage,
        words.node_id,
        nodes.repo,
        nodes.path,
        passages.weight * if(passages.is_test, 0.75, 1) as weight,
        -- A document shares a report's words more easily than code does.
        (2 * words.title + 3 * words.prose + 3 * words.whole)
        * if(nodes.type = 'Section', 0.6, 1) as by_words,
        coalesce(names.strength, 0) as by_name,
        2 * words.title_in_file + 2 * words.path_words + coalesce(paths.strength, 0) as by_file
    from {{ ref('report_words') }}(report) as words
    inner join nodes on words.node_id = nodes.id
    inner join {{ ref('kb_passages') }} as passages on words.passage = passages.passage
    left join names on words.node_id = names.node_id
    left join clues as paths
        on nodes.repo = paths.repo and nodes.path = paths.path and paths.clue = 'path'
),

-- The signals below cost more, so only the best passages get them.
shortlist as materialized (
    select *, (by_words + by_name) * weight as evidence from direct
    order by round((by_words + by_name + by_file) * weight, 6) desc, passage
    limit 500
),

texts as materialized (
    select
        passages.passage,
        least(passages.size_bytes, 10000) as size_bytes,
        left(passages.content || passages.rest, 20000) as text
    from {{ ref('kb_passages') }} as passages
    semi join shortlist on passages.passage = shortlist.passage
),

-- A quoted message or a pasted line shares runs of five words with its source.
shared_runs as (
    select list(distinct passage) as passages
    from ({{ runs_of_words('text', 'texts', 'passage') }})
    where run in (select run from ({{ runs_of_words('report', '(select 1 as one)', 'one') }}))
    group by run
),

quotes as (
    select passage, sum(1 / len(passages)) as runs
    from shared_runs, unnest(passages) as t (passage)
    group by passage
),

inbound as materialized (
    select edges.* from edges
    semi join shortlist on edges.dst_id = shortlist.node_id
),

-- What everything calls says little about any one caller.
links as (
    select
        unnest(list(src_id)) as src_id,
        dst_id,
        type,
        if(is_use, 1, 0.5) as share,
        count(*) as fan
    from inbound
    group by dst_id, type, is_use
),

steps as (
    select src_id as from_id, dst_id as to_id, share / fan ** 0.25 as share from links
    union all
    select dst_id as from_id, src_id as to_id, share / fan ** 0.5 as share from links
    where type != 'CONTAINS'
),

spread as (
    select
        steps.to_id as node_id,
        max(steps.share * {{ share_of_best('shortlist', 'evidence') }} ** 3) as evidence
    from steps
    inner join shortlist on steps.from_id = shortlist.node_id
    group by steps.to_id
),

file_users as (
    select used.repo, used.path, count(distinct users.path) as files
    from edges
    inner join nodes as used on edges.dst_id = used.id
    inner join nodes as users on edges.src_id = users.id
    semi join shortlist on used.repo = shortlist.repo and used.path = shortlist.path
    where edges.is_use and used.path != users.path
    group by used.repo, used.path
),

signals as (
    select
        direct.* exclude (repo, path, weight),
        coalesce(quotes.runs / (quotes.runs + 3), 0) as by_quotes,
        coalesce(2 * spread.evidence, 0) as by_edges,
        -- Long functions, and files that many others use, are changed more often.
        coalesce(log10(texts.size_bytes), 0)
        + coalesce(log10(1 + file_users.files) / 2, 0) as by_size
    from direct
    left join texts on direct.passage = texts.passage
    left join quotes on direct.passage = quotes.passage
    left join spread on direct.node_id = spread.node_id
    left join file_users on direct.repo = file_users.repo and direct.path = file_users.path
)

select
    *,
    -- Rounding hides the order of the sums, so that equal passages tie.
    round(by_words + by_name + by_file + by_quotes + by_edges + by_size, 6) as score
from signals
