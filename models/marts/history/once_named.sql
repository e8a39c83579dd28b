{{ config(materialized='table_function', parameters=['wanted']) }}

with spelled as (
    select
        *,
        regexp_replace(name, '\(.*|#\d+$', '') as plain_name,
        '.' || replace(regexp_replace(path, '(/__init__)?\.\w+$', ''), '/', '.') || '.' as module
    from {{ ref('kb_states') }}
    where contains(wanted, short_name) or wanted in (node_id::varchar, lineage_id::varchar)
),

matching as (
    select lineage_id from spelled
    where
        wanted in (name, short_name, path || ':' || name, node_id::varchar, lineage_id::varchar)
        or (type = 'File' and ends_with('/' || path, '/' || wanted))
        or (type = 'Section' and wanted = path || '#' || name)
        or (type = 'Symbol' and ends_with(module || plain_name, '.' || replace(wanted, '::', '.')))

    union all

    select states.lineage_id from {{ ref('kb_states') }} as states
    inner join {{ ref('kb_nodes') }} as nodes on states.node_id = nodes.id
    where nodes.name = wanted and nodes.type in ('FileVersion', 'SymbolVersion')
)

select
    lineage_id,
    repo,
    path,
    name,
    coalesce(kind, lower(type)) as kind
from {{ ref('kb_states') }} as states
semi join matching on states.lineage_id = matching.lineage_id
qualify row_number() over (partition by lineage_id order by -last_position, path, name) = 1
order by repo, path, name, lineage_id
