select
    null::integer as file_id,
    null::varchar as module,
    null::varchar as full_name,
    null::varchar as path
where false
