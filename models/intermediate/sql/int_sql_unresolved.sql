{{ config(materialized='table') }}

-- A function or a macro with no definition may be built in.
select distinct
    repo,
    path,
    line,
    node_id,
    concat_ws('.', qualifier, name) as name,
    type,
    case
        when is_ambiguous then 'ambiguous'
        when kind = 'table' or type = 'CALLS' then 'external'
        else 'unknown'
    end as reason,
    string_split(concat_ws('.', qualifier, name), '.')[-1] as failed_at
from {{ ref('int_sql_resolved') }}
where is_ambiguous or (target_id is null and is_certain)
