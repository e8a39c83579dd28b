select
    null::bigint as type_id,
    null::bigint as ancestor_id,
    null::integer as position
where false
