select
    null::bigint as blob_key
where false
