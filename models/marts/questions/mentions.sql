{{ config(materialized='table_function', parameters=['word']) }}

with parsed_languages as (
    select distinct language from {{ ref('kb_nodes') }}
    where type in ('Symbol', 'Doc')
),

-- A file with a problem was read in part at most.
whole_files as (
    select nodes.id
    from {{ ref('kb_nodes') }} as nodes
    semi join parsed_languages on nodes.language = parsed_languages.language
    anti join {{ ref('kb_problems') }} as problems
        on nodes.repo = problems.repo and nodes.path = problems.path
    where nodes.type = 'File'
    union all
    select edges.src_id as id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    where edges.type = 'CONTAINS' and nodes.type = 'View'
    group by edges.src_id
    -- The expressions of a QWeb template are not read.
    having count(*) filter (where (nodes.attrs ->> 'type') = 'qweb') = 0
),

unparsed as (
    select
        nodes.repo,
        nodes.path,
        spans.text_id
    from {{ ref('kb_nodes') }} as nodes
    inner join {{ ref('kb_spans') }} as spans on nodes.id = spans.node_id
    anti join whole_files on nodes.id = whole_files.id
    where nodes.type = 'File'
),

holding as (
    select id from {{ ref('kb_texts') }}
    where if(
        id in (select unparsed.text_id from unparsed) and contains(content, word),
        regexp_matches(content, '(?:^|\W)' || regexp_escape(word) || '(?:\W|$)'),
        false
    )
)

select
    unparsed.repo,
    unparsed.path
from unparsed
inner join holding on unparsed.text_id = holding.id
order by unparsed.repo, unparsed.path
