select
    null::integer as file_id,
    null::varchar as module,
    null::varchar as name,
    null::varchar as target
where false
