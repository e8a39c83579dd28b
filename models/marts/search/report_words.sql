{{ config(materialized='table_function', parameters=['report']) }}

with passages as materialized (
    select
        passages.passage,
        passages.node_id,
        passages.size_bytes,
        nodes.path,
        hash(nodes.repo, coalesce(nodes.path, nodes.name)) as file_key
    from {{ ref('kb_passages') }} as passages
    inner join {{ ref('kb_nodes') }} as nodes on passages.node_id = nodes.id
),

files as materialized (
    select file_key, any_value(path) as path, sum(size_bytes) as size_bytes from passages
    group by file_key
),

wanted as materialized (
    select *, hash(term) as term_key from {{ ref('report_terms') }}(report)
),

occurrences as (
    select wanted.term_key, unnest(terms.passages) as passage
    from {{ ref('kb_terms') }} as terms
    inner join wanted on terms.term = wanted.term
),

counted as materialized (
    select term_key, passage, count(*)::double as frequency from occurrences
    group by term_key, passage
),

weighted as materialized (
    select wanted.*, {{ rarity('count(*)', '(select count(*) from passages)') }} as rarity
    from wanted
    inner join counted on wanted.term_key = counted.term_key
    group by all
),

matches as (
    select
        weighted.*,
        counted.passage,
        weighted.rarity * {{ density('counted.frequency', relative_size('passages')) }} as score
    from counted
    inner join weighted on counted.term_key = weighted.term_key
    inner join passages on counted.passage = passages.passage
),

by_passage as materialized (
    select
        passage,
        sum(in_title * score) as title,
        sum(in_prose * score) as prose,
        sum(in_report * score) as whole
    from matches
    group by passage
),

title_in_files as materialized (
    select counted.term_key, passages.file_key, sum(counted.frequency) as frequency
    from counted
    inner join passages on counted.passage = passages.passage
    semi join wanted on counted.term_key = wanted.term_key and wanted.in_title = 1
    group by counted.term_key, passages.file_key
),

file_rarities as (
    select term_key, {{ rarity('count(*)', '(select count(*) from files)') }} as rarity
    from title_in_files
    group by term_key
),

by_file as materialized (
    select
        files.file_key,
        sum(
            file_rarities.rarity * {{ density('title_in_files.frequency', relative_size('files')) }}
        ) as score
    from title_in_files
    inner join file_rarities on title_in_files.term_key = file_rarities.term_key
    inner join files on title_in_files.file_key = files.file_key
    group by files.file_key
),

path_tokens as (
    select token, list(file_key) as file_keys
    from files, unnest({{ tokens_of("regexp_replace(files.path, '[.]\\w+$', '')") }}) as t (token)
    group by token
),

path_terms as (
    select distinct term, unnest(file_keys) as file_key
    from (select file_keys, unnest({{ terms_of('token') }}) as term from path_tokens)
),

by_path as materialized (
    select path_terms.file_key, sum(weighted.in_report * weighted.rarity) as score
    from path_terms
    inner join weighted on path_terms.term = weighted.term
    group by path_terms.file_key
)

select
    passages.passage,
    passages.node_id,
    {{ share_of_best('by_passage', 'title') }} as title,
    {{ share_of_best('by_passage', 'prose') }} as prose,
    {{ share_of_best('by_passage', 'whole') }} as whole,
    {{ share_of_best('by_file', 'score') }} as title_in_file,
    {{ share_of_best('by_path', 'score') }} as path_words
from by_passage
inner join passages on by_passage.passage = passages.passage
left join by_file on passages.file_key = by_file.file_key
left join by_path on passages.file_key = by_path.file_key
