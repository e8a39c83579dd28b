select
    null::uuid as id
where false
