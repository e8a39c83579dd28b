select
    null::bigint as expression_id,
    null::bigint as receiver_id,
    null::varchar as name
where false
