{{ config(materialized='table_function', parameters=['wanted']) }}

with found as (
    select
        nodes.*,
        matches.tier
    from {{ ref('name_matches') }}(wanted) as matches
    inner join {{ ref('kb_nodes') }} as nodes on matches.id = nodes.id
),

lone_starts as (
    select any_value(id) as id
    from {{ ref('kb_nodes') }}
    where type in ({{ given_values('passage_kinds') }}) and path in (select found.path from found)
    group by path, line_start
    having count(*) = 1
)

select
    {{ answer_columns('found') }},
    found.attrs ->> 'signature' as signature,
    -- A place reads better than an id, where it leads back to this node alone.
    if(
        lone_starts.id is not null and regexp_full_match(found.path, '[\w./@+-]+'),
        found.path || ':' || found.line_start,
        found.id::varchar
    ) as handle
from found
left join lone_starts on found.id = lone_starts.id
order by found.tier, found.repo, found.path, found.line_start, found.name
