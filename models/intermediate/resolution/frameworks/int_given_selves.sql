select
    null::bigint as definition_id,
    null::bigint as type_id
where false
