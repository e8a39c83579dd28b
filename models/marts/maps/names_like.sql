{{ config(materialized='table_function', parameters=['typed', 'most := 10']) }}

select {{ answer_columns('nodes') }}
from {{ ref('kb_nodes') }} as nodes
where
    contains(lower(nodes.full_name), lower(typed))
    -- What holds the text in the name of its file or class alone is no match.
    and (contains(lower(nodes.short_name), lower(typed)) or regexp_matches(typed, '[./ ]'))
    and nodes.type not in ('FileVersion', 'SymbolVersion', 'Doc', 'Module', 'Asset')
    and nodes.kind is distinct from 'comment'
order by
    lower(typed) in (lower(nodes.short_name), lower(nodes.full_name)) desc,
    starts_with(lower(nodes.short_name), lower(typed)) desc,
    (nodes.attrs ->> 'test') is null desc,
    len(nodes.short_name),
    len(nodes.full_name),
    nodes.full_name,
    nodes.path
limit most
