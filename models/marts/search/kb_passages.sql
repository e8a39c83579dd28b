{{ config(materialized='table', meta={
    'key': shard_of_passage('passage'),
    'by_key': {'kb_nodes': shard_of_path('path')},
    'reach': {
        'kb_spans': 'select ' ~ shard_of_path('path') ~ ' from kb_nodes semi join changed on id = node_id',
    },
    'looks_up': ['kb_texts'],
}) }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
),

spans as (
    select * from {{ ref('kb_spans') }}
),

texts as (
    select * from {{ ref('kb_texts') }}
),

test_files as (
    select
        repo,
        path
    from nodes
    where type = 'File' and (attrs ->> 'test') = 'true'
),

searchable as (
    select
        nodes.id as node_id,
        nodes.repo,
        nodes.path,
        {{ shard_of_path('nodes.path') }} as shard,
        nodes.type,
        nodes.kind,
        nodes.addon_kind,
        spans.text_id,
        spans.text_start,
        spans.text_end,
        -- The name of a page's section starts with its address, which says little.
        if(nodes.path is null, nodes.short_name, nodes.name) as name,
        coalesce(nodes.attrs ->> 'doc', '') as doc,
        coalesce(nodes.kind, '') in (
            'field', 'constant', 'variable', 'property', 'event', 'comment'
        ) as is_minor,
        test_files.path is not null or coalesce((nodes.attrs -> 'test')::boolean, false) as is_test
    from nodes
    inner join spans on nodes.id = spans.node_id
    left join test_files on nodes.repo = test_files.repo and nodes.path = test_files.path
    where nodes.type in ('Symbol', 'Section')
),

placed as (
    select
        *,
        {{ passage_number(
            'shard',
            'row_number() over (partition by shard order by repo, path, text_id, text_start, node_id)'
        ) }} as passage,
        lead(if(is_minor, null, text_start) ignore nulls) over (
            partition by repo, path, text_id order by text_start, node_id
        ) as next_start
    from searchable
),

-- A type or a section stops at its first method or subsection, which has a passage of its own.
cut as (
    select
        placed.*,
        if(
            placed.kind in ('function', 'method', 'constructor'),
            placed.text_end,
            least(placed.text_end, placed.next_start)
        ) as own_end,
        left(
            {{ cut_text('texts', 'placed.text_start', 'own_end') }},
            case when placed.is_test then 120 when placed.is_minor then 400 else 1500 end
        ) as body
    from placed
    inner join texts on placed.text_id = texts.id
),

-- Each of the name and the documentation is added only where the text does not give it.
written as (
    select
        *,
        concat_ws(
            e'\n',
            if(contains(body, name), null, left(name, 200)),
            if(contains(body, split_part(doc, e'\n', 1)), null, left(doc, 400)),
            body
        ) as content,
        if(type = 'Section', regexp_matches(
            path, '(^|/)(change(s|log)|history|news|releases|release[-_ ]?notes)[./]', 'i'
        ), false) as is_about_the_past
    from cut
)

select
    passage::integer as passage,
    node_id,
    md5(content)::uuid as text_hash,
    content,
    strlen(content)::integer as size_bytes,
    is_test,
    (
        if(is_minor, 0.9, 1)
        * if(addon_kind in ('vendor', 'generated'), 0.85, 1)
        * if(is_about_the_past, 0.8, 1)
    )::double as weight
from written
order by passage
