{{ config(materialized='table_function', parameters=['report']) }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
),

lines as materialized (
    select distinct
        hash(line) as line_key,
        regexp_extract_all(replace(line, '::', '.'), '[A-Za-z_]\w*(\.[A-Za-z_]\w*)*') as chains,
        regexp_extract_all(replace(line, '\', '/'), '[\w./-]*\w\.[A-Za-z]+(:[0-9]+)?') as places,
        regexp_matches(line, '^\s*(File "|at )|\w\.[a-z]+:[0-9]') as is_frame,
        regexp_matches(line, '^\W*(from|import|using|use) ') as is_import
    from unnest(string_split(report, e'\n')) as t (line)
),

chains as (
    select line_key, is_frame, is_import, string_split(unnest(chains), '.') as parts from lines
),

-- `a.b.c` gives the words `a`, `b` and `c`, and the pairs `a.b` and `b.c`.
names as materialized (
    select
        * exclude (parts),
        unnest(parts) as word,
        unnest(list_prepend(null, parts[:-2])) || '.' || unnest(parts) as pair
    from chains
),

places as (
    select line_key, is_frame, string_split(unnest(places), ':') as place from lines
),

-- A report's paths start wherever the code was installed, so only their last two parts count.
spelled_paths as (
    select
        line_key,
        is_frame,
        regexp_extract(place[1], '([^/]+/)?[^/]+$') as spelling,
        try_cast(place[2] as integer) as line
    from places
    union all
    select line_key, is_frame, pair as spelling, null as line from names
    where not is_frame and not is_import
),

spellings as (
    select
        id,
        repo,
        path,
        regexp_extract(path, '([^/]+/[^/]+?)(/__init__|/index|/mod)?\.\w+$', 1) as dotted,
        unnest([
            parse_filename(path), regexp_extract(path, '[^/]+/[^/]+$'), replace(dotted, '/', '.')
        ]) as spelling
    from nodes
    where type = 'File'
),

files as materialized (
    select spellings.id, spellings.repo, spellings.path, spelled_paths.*
    from spellings
    inner join spelled_paths on spellings.spelling = spelled_paths.spelling
),

symbols as materialized (
    select
        nodes.id,
        nodes.repo,
        nodes.path,
        names.*,
        contains(lower(replace(nodes.full_name, '::', '.')), lower(names.pair)) as is_qualified
    from nodes
    inner join names on nodes.short_name = names.word
    where nodes.type = 'Symbol' and length(names.word) > 2
),

frames as (
    select id from symbols
    where is_frame and is_qualified
    union
    select symbols.id from symbols
    inner join files on symbols.repo = files.repo and symbols.path = files.path
    where symbols.is_frame and symbols.line_key = files.line_key
    union
    select nodes.id from nodes
    inner join files on nodes.repo = files.repo and nodes.path = files.path
    where nodes.type = 'Symbol' and files.line between nodes.line_start and nodes.line_end
),

-- Each clue is shared among all that it could mean.
clues as (
    select 'name' as clue, list(distinct id) as ids, 1 / sqrt(len(ids)) as strength from symbols
    where not is_frame
    group by word
    union all
    select 'qualified name' as clue, list(distinct id) as ids, 1 / sqrt(len(ids)) as strength
    from symbols
    where not is_frame and is_qualified
    group by pair
    union all
    select 'frame' as clue, list(id) as ids, 1 / sqrt(len(ids)) as strength from frames
    union all
    select 'path' as clue, list(distinct id) as ids, if(is_frame, 0.5, 1) / len(ids) as strength
    from files
    group by spelling, is_frame
)

select
    node_id,
    clues.clue,
    max(clues.strength) as strength
from clues, unnest(clues.ids) as t (node_id)
group by node_id, clues.clue
