{%- set any_word -%}
    array_to_string(list_transform(words::varchar[], lambda _word: regexp_escape(_word)), '|')
{%- endset -%}
{{ config(materialized='table_function', parameters=['words']) }}

with texts as (
    select id, string_split(content, chr(10)) as lines from {{ ref('kb_texts') }}
    where regexp_matches(content, {{ any_word }})
),

lines as (
    select id as text_id, unnest(lines) as text, generate_subscripts(lines, 1)::integer as line
    from texts
),

wanted as (
    select distinct unnest(words::varchar[]) as word
),

-- With the word replaced by a mark, one pattern serves every word and is compiled only once.
marked as (
    select
        lines.*,
        wanted.word,
        regexp_replace(replace(lines.text, wanted.word, chr(1)), '\\[nrt]\x01', e' \x01', 'g')
            as with_marks,
        -- `sale.order.line` is another name than `sale.order`.
        if(
            contains(wanted.word, '.'),
            regexp_replace(with_marks, '\x01\.\w|\w\.\x01', '', 'g'),
            with_marks
        ) as shape
    from lines
    inner join wanted on contains(lines.text, wanted.word)
    where regexp_matches(lines.text, {{ any_word }})
),

places as materialized (
    select
        files.id as file_id,
        files.repo,
        files.path,
        files.language,
        marked.line,
        marked.word,
        len(regexp_extract_all(marked.shape, '(?:^|[^\w\x01])\x01\B')) as times,
        regexp_matches(marked.shape, '["''][\w.:/#@-]*\x01[\w.:/#@-]*["''(]') as is_quoted,
        trim(marked.text[greatest(strpos(marked.text, marked.word) - 80, 1):][:200], e' \t') as text
    from marked
    inner join {{ ref('kb_spans') }} as spans on marked.text_id = spans.text_id
    inner join {{ ref('kb_nodes') }} as files on spans.node_id = files.id and files.type = 'File'
    where times > 0
),

held as (
    select
        places.*,
        nodes.id as holder_id,
        if(nodes.type = 'File', null, nodes.full_name) as holder,
        nodes.attrs ->> 'doc' as doc
    from places
    inner join {{ ref('kb_nodes') }} as nodes
        on places.repo = nodes.repo and places.path = nodes.path
    where
        places.line between nodes.line_start and nodes.line_end
        and nodes.type in (
            'File', {{ given_values('passage_kinds') }}, {{ given_values('declared_kinds') }}
        )
        and coalesce(nodes.kind, '') != 'comment'
    qualify rank() over (
        partition by places.file_id, places.line
        order by nodes.type = 'File' asc, nodes.line_start desc, nodes.line_end asc
    ) = 1
)

-- A field and the attribute that declares it share their lines, so a place can have two holders.
select
    repo, path, line, word, text, times, is_quoted, language, file_id,
    regexp_matches(text, '^(#[\s:]|//|/\*|\*\s|<!--|--\s)')
    or coalesce(bool_or(contains(doc, trim(text, '"'))), false) as is_comment,
    arg_min(holder, (length(holder), holder)) as within,
    list(holder_id) as holder_ids
from held
group by repo, path, line, word, text, times, is_quoted, language, file_id
