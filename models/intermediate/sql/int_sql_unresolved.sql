-- Nearly every function or macro with no definition is built in, so those are not listed.
select distinct
    repo,
    path,
    line,
    node_id,
    concat_ws('.', qualifier, name) as name,
    type,
    case when is_ambiguous then 'ambiguous' when kind = 'table' then 'external' else 'unknown' end
        as reason
from {{ ref('int_sql_resolved') }}
where is_ambiguous or (target_id is null and is_certain and type = 'USES')
