{{ config(materialized='table_function', parameters=['repo_name', 'file_path']) }}

with own as materialized (
    select id, type, short_name, full_name, line_start, line_end
    from {{ ref('kb_nodes') }}
    where repo = repo_name and path = file_path and type not in ({{ given_values('past_kinds') }})
),

mentions as (
    select
        edges.dst_id,
        coalesce(
            (edges.attrs -> 'lines')::integer[], [(edges.attrs -> 'line')::integer]
        ) as lines,
        own.line_start,
        own.line_end
    from {{ ref('kb_edges') }} as edges
    inner join own on edges.src_id = own.id
    where edges.type in ({{ given_values('dependency_edges') }}, 'IMPORTS')
),

placed as (
    select *, unnest(lines) as line from mentions
)

select distinct
    coalesce(placed.line, placed.line_start) as first_line,
    coalesce(placed.line, placed.line_end) as last_line,
    case
        -- Creating an object names its type, and importing a file leaves out its extension.
        when targets.kind = 'constructor' and contains(split_part(targets.name, '(', 1), '.')
            then string_split(split_part(targets.name, '(', 1), '.')[-2]
        when targets.type = 'File' and regexp_matches(targets.path, '/(__init__|index|mod)\.\w+$')
            then string_split(targets.path, '/')[-2]
        when targets.type = 'File' then split_part(targets.short_name, '.', 1)
        when targets.type in ({{ given_values('model_kinds') }}) then targets.full_name
        else targets.short_name
    end as word,
    placed.line is not null as is_placed,
    targets.full_name as name,
    targets.id
from placed
inner join {{ ref('kb_nodes') }} as targets on placed.dst_id = targets.id

union all

select line_start, line_end, short_name, false as is_placed, full_name, id from own
where type = 'Symbol'
order by is_placed desc, first_line asc, last_line desc, name asc, id asc
