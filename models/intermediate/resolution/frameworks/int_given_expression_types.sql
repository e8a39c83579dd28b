select
    null::bigint as expression_id,
    null::bigint as type_id
where false
