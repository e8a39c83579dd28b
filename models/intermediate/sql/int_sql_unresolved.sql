{{ config(materialized='table', meta={'reach': {'stg_symbols': '
    select 1 from changed semi join int_sql_unresolved using (node_id)
'}}) }}

with uses as (
    select * from {{ ref('int_sql_resolved') }}
    where column_name is null and (is_ambiguous or (target_id is null and is_certain))
)

-- A function or a macro with no definition may be built in.
select distinct
    uses.repo,
    uses.path,
    -- An entity has no line of its own.
    coalesce(uses.line, symbols.line_start) as line,
    uses.node_id,
    concat_ws('.', uses.qualifier, uses.name) as name,
    uses.type,
    case
        when uses.is_ambiguous then 'ambiguous'
        when uses.kind = 'table' or uses.type = 'CALLS' then 'external'
        else 'unknown'
    end as reason,
    string_split(uses.name, '.')[-1] as failed_at
from uses
left join {{ ref('stg_symbols') }} as symbols on uses.node_id = symbols.node_id
