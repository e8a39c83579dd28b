{{ config(materialized='table_function', parameters=['typed', 'most := 10']) }}

select {{ answer_columns('nodes') }}
from {{ ref('kb_nodes') }} as nodes
where
    -- What holds a bare word in the name of its file or class alone is no match.
    contains(
        lower(if(regexp_matches(typed, '[./ ]'), {{ answer_name('nodes') }}, nodes.short_name)),
        lower(typed)
    )
    and nodes.type not in (
        'Module', {{ given_values('past_kinds') }}, {{ given_values('unlikely_kinds') }}
    )
    and nodes.kind is distinct from 'comment'
order by
    lower(typed) in (lower(nodes.short_name), lower(nodes.full_name)) desc,
    starts_with(lower(nodes.short_name), lower(typed)) desc,
    (nodes.attrs ->> 'test') is null desc,
    len(nodes.short_name) asc,
    len(nodes.full_name) asc,
    nodes.full_name asc,
    nodes.path asc
limit most
