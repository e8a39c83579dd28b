{{ config(materialized='table_function', parameters=['words', 'subject_ids := []']) }}

with places as materialized (
    select * from {{ ref('mentions') }}(words)
),

-- A model is known by its technical name, and a constructor is called by its type's.
namesakes as materialized (
    select
        id, repo, path, type, line_start, line_end,
        coalesce(attrs ->> 'signature', '') as signature,
        list_contains(subject_ids::uuid[], id) as is_subject,
        case
            when list_contains(words::varchar[], short_name) then short_name
            when type in ({{ given_values('model_kinds') }}) then full_name
            when kind = 'constructor' then string_split(name, '.')[-2]
        end as word
    from {{ ref('kb_nodes') }}
    where list_contains(words::varchar[], word)
),

near_edges as materialized (
    select src_id, dst_id, type, attrs
    from ({{ rows_at(ref('kb_edges'), 'dst_id', 'from namesakes') }})
    union
    select src_id, dst_id, type, attrs
    from ({{ rows_at(ref('kb_edges'), 'src_id', 'select file_id as id from places') }})
    where type = 'IMPORTS'
),

edges as materialized (
    select
        edges.src_id, edges.type, namesakes.word,
        (edges.attrs -> 'lines')::integer[] as lines,
        list_contains(subject_ids::uuid[], edges.dst_id) as is_to_subject
    from near_edges as edges
    left join namesakes on edges.dst_id = namesakes.id
    where
        edges.type not in ('CONTAINS', 'DECLARES', 'FOLLOWED_BY', 'OVERRIDES')
        -- An edge to an assumed receiver's member does not rule out the others of that name.
        and (is_to_subject or (edges.attrs ->> 'receiver') is null)
),

linked_lines as (
    select sources.repo, sources.path, edges.word, edges.is_to_subject, unnest(edges.lines) as line
    from edges
    inner join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
),

-- An import is all that a file may show of a symbol, as when it exports it again.
passed_on as (
    select distinct places.file_id, places.word
    from places
    semi join namesakes on places.word = namesakes.word and namesakes.type = 'Symbol'
    anti join linked_lines
        on
            places.repo = linked_lines.repo and places.path = linked_lines.path
            and places.word = linked_lines.word
),

holders as (
    select *, unnest(holder_ids) as holder_id from places
),

accounted as (
    -- An edge to something else of that name does not explain a string on the same line.
    select places.file_id, places.line, places.word
    from places
    left join passed_on on places.file_id = passed_on.file_id and places.word = passed_on.word
    semi join linked_lines
        on
            places.repo = linked_lines.repo
            and places.path = linked_lines.path
            and places.line = linked_lines.line
            and coalesce(places.word = linked_lines.word, passed_on.word is null)
            and (linked_lines.is_to_subject or places.times = 1 or not places.is_quoted)
    union
    -- An edge lists every call, but only the first read, and some edges list no lines.
    select holders.file_id, holders.line, holders.word
    from holders
    semi join edges
        on
            holders.holder_id = edges.src_id and holders.word = edges.word
            and edges.is_to_subject and edges.type != 'CALLS'
            and (edges.lines is null or (holders.line > edges.lines[1] and not holders.is_quoted))
    union
    -- A declaration is no use. Its line is the first that its signature holds.
    select places.file_id, places.line, places.word
    from places
    inner join namesakes
        on
            places.repo = namesakes.repo and places.path = namesakes.path
            and places.word = namesakes.word and namesakes.type != 'File'
    where places.line between namesakes.line_start and namesakes.line_end
    qualify
        row_number() over (
            partition by namesakes.id
            order by
                not contains(namesakes.signature, rtrim(places.text, ' {:;')),
                places.is_comment or starts_with(places.text, '@'),
                places.line
        ) = 1
        and (places.times = 1 or not places.is_quoted or namesakes.is_subject)
),

unresolved as (
    select repo, path, line, name as word, arg_min(reason, (reason = 'external', reason)) as reason
    from {{ ref('kb_unresolved') }}
    where list_contains(words::varchar[], name)
    group by repo, path, line, name
),

classified as (
    select
        places.*,
        case
            when unresolved.reason != 'external' then unresolved.reason
            when languages.category = 'prose' then 'prose'
            when places.is_comment then 'comment'
            when coalesce(languages.category, '') != 'code' then 'configuration'
            when places.is_quoted then 'string'
            else coalesce(unresolved.reason, 'code')
        end as why,
        list_position([
            'missing', 'ambiguous', 'unknown', 'string', 'configuration', 'code', 'external',
            'comment', 'prose'
        ], why) as remoteness
    from places
    left join unresolved
        on
            places.repo = unresolved.repo and places.path = unresolved.path
            and places.line = unresolved.line and places.word = unresolved.word
    left join accounted
        on
            places.file_id = accounted.file_id
            and places.line = accounted.line and places.word = accounted.word
    left join {{ ref('kb_languages') }} as languages
        on places.repo = languages.repo and places.language = languages.language
    where accounted.file_id is null or unresolved.reason != 'external'
),

lines as (
    select
        *,
        repo not in (
            select nodes.repo from {{ ref('kb_nodes') }} as nodes
            where nodes.id in (select unnest(subject_ids::uuid[]))
        ) as is_abroad,
        regexp_matches(path, {{ given_pattern('test_paths') }})
        or {{ is_about_the_past("'File'", 'path') }} as is_aside
    from classified
    qualify row_number() over (partition by file_id, line order by remoteness, word) = 1
)

-- The words take turns, the rarest first, so that a common one cannot crowd out the others.
select repo, path, line, word, why, within, text
from lines
order by
    why in ('comment', 'prose'),
    row_number() over (
        partition by word order by is_abroad, is_aside, remoteness, repo, path, line
    ),
    count(*) over (partition by word), word
