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

texts as (
    select * from {{ ref('kb_texts') }}
),

searchable as (
    select
        nodes.id as node_id,
        nodes.repo,
        nodes.path,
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
    inner join {{ ref('kb_spans') }} as spans on nodes.id = spans.node_id
    left join nodes as test_files
        on
            nodes.repo = test_files.repo and nodes.path = test_files.path
            and test_files.type = 'File' and (test_files.attrs ->> 'test') = 'true'
    where nodes.type in ('Symbol', 'Section', 'File')
),

placed as materialized (
    select
        *,
        -- A type or a section stops at its first method or subsection, which has its own passage.
        if(kind in ('function', 'method', 'constructor'), text_end, least(
            text_end, lead(if(is_minor, null, text_start) ignore nulls) over in_text
        )) as own_end,
        max(if(type = 'File', 0, text_end)) over in_text as gap_start,
        coalesce(
            lead(text_start) over in_text, first(if(type = 'File', text_end, 0)) over in_text
        ) as gap_end
    from searchable
    window in_text as (partition by repo, path, text_id order by text_start, type, node_id)
),

-- A file keeps the text that lies in no symbol or section. Its imports are edges already.
gaps as (
    select
        placed.repo,
        placed.path,
        placed.text_id,
        trim(regexp_replace(
            string_agg(
                {{ cut_text('texts', 'placed.gap_start', 'placed.gap_end') }}, e'\n'
                order by placed.gap_start
            ),
            '(?m)^(import|from \S+ import|using|use|package|#include) (\([^)]*\)|.*)', '', 'g'
        ), e' \t\r\n') as body
    from placed
    inner join texts on placed.text_id = texts.id
    where placed.gap_end - placed.gap_start > 4
    group by placed.repo, placed.path, placed.text_id
),

cut as (
    select placed.*, {{ cut_text('texts', 'placed.text_start', 'placed.own_end') }} as body
    from placed
    inner join texts on placed.text_id = texts.id
    where placed.type != 'File'
    union all
    select placed.*, gaps.body
    from placed
    inner join gaps
        on placed.repo = gaps.repo and placed.path = gaps.path and placed.text_id = gaps.text_id
    where placed.type = 'File' and gaps.body != ''
),

written as (
    select
        *,
        {{ shard_of_path('path') }} as shard,
        case when is_test then 120 when is_minor or type = 'File' then 200 else 1500 end
            as head_size,
        left(body, head_size) as head,
        -- Each of the name and the documentation is added only where the text does not give it.
        concat_ws(
            e'\n',
            if(contains(head, name), null, left(name, 200)),
            if(contains(head, split_part(doc, e'\n', 1)), null, left(doc, 400)),
            head
        ) as content,
        (is_test and type = 'Symbol') or addon_kind = 'generated' as is_skimmed,
        if(is_skimmed, '', substr(body, head_size + 1, 100000)) as rest
    from cut
)

select
    {{ passage_number(
        'shard',
        'row_number() over (partition by shard order by repo, path, text_id, text_start, node_id)'
    ) }}::integer as passage,
    node_id,
    md5(content)::uuid as text_hash,
    content,
    rest,
    (strlen(content) + strlen(rest))::integer as size_bytes,
    is_test,
    (
        case when type = 'File' then 0.8 when is_minor then 0.9 else 1 end
        * if(addon_kind in ('vendor', 'generated'), 0.85, 1)
        * if({{ is_about_the_past('type', 'path') }}, 0.8, 1)
    )::double as weight
from written
order by passage
