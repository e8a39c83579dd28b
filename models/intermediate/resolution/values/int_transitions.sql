{{ config(materialized='table') }}

with transitions as (
    select * from {{ ref('int_member_transitions') }}
    union all by name
    select * from {{ ref('int_call_transitions') }}
),

used as (
    select unnest([name_key, shifted_key]) as name_key from {{ ref('int_steps') }}
)

select
    owner_id,
    hash(name) as name_key,
    coalesce(spaces, {{ all_spaces() }}) as spaces,
    target_id,
    coalesce(position, 0) as position,
    coalesce(is_extension, false) as is_extension,
    function_id,
    coalesce(min_arity, 0) as min_arity,
    coalesce(max_arity, 1000000) as max_arity,
    result,
    value_id,
    arguments
from transitions
where
    hash(name) in (select name_key from used)
    and (target_id is not null or value_id is not null or len(result) > 0)
