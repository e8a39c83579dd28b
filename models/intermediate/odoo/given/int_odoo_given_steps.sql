with

mapped as (
    select file_id, expression_id, string_split(key, '.') as names from {{ ref('stg_code_keys') }}
    where
        is_call
        and name = 'mapped'
        and file_id in (select paths.file_id from {{ ref('int_odoo_paths') }} as paths)
),

expressions as (
    select * from {{ ref('stg_code_expressions') }}
),

-- `orders.mapped('partner_id.country_id')` is `orders.partner_id.country_id`.
steps as (
    select
        mapped.file_id,
        mapped.expression_id as last_id,
        callees.receiver_id as records_id,
        unnest(mapped.names) as name,
        generate_subscripts(mapped.names, 1) as position,
        len(mapped.names) as length
    from mapped
    inner join expressions as calls on mapped.expression_id = calls.expression_id
    inner join expressions as callees on calls.receiver_id = callees.expression_id
),

-- The new steps take their ids from the end of their file's range.
numbered as (
    select
        *,
        {{ file_key('(file_id + 1)') }}
        - dense_rank() over (partition by file_id order by last_id, position) as step_id
    from steps
)

select distinct
    if(position = length, last_id, step_id) as expression_id,
    if(position = 1, records_id, step_id + 1) as receiver_id,
    name
from numbered
