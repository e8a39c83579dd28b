select
    null::varchar as repo,
    null::varchar as directory,
    null::varchar as family,
    null::varchar as name
where false
