select
    null::varchar as repo,
    null::varchar as path,
    null::integer as line,
    null::uuid as node_id,
    null::varchar as name,
    null::varchar as type,
    null::varchar as reason
where false
