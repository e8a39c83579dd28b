select
    null::varchar as repo,
    null::varchar as path,
    null::integer as line,
    null::varchar as reason
where false
