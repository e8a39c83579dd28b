select
    null::varchar as repo,
    null::varchar as path,
    null::bigint as blob_key,
    null::uuid as node_id,
    null::varchar as name_prefix,
    null::varchar as problem_path
where false
