select
    null::varchar as repo,
    null::varchar as path
where false
