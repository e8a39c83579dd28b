select
    null::varchar as repo,
    null::uuid as src_id,
    null::uuid as dst_id,
    null::varchar as type,
    null::json as attrs
where false
