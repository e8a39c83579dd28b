select
    null::varchar as repo,
    null::varchar as path,
    null::varchar as module
where false
