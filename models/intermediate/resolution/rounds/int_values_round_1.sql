{{ config(materialized='table') }}

with recursive starts as (
    select
        expression_id,
        null::bigint as owner_id,
        target_id,
        0 as position,
        false as is_extension,
        null::bigint as value_id,
        head_id,
        term
    from {{ ref('int_roots') }}
),

-- No overload is chosen yet, so a call gives what any that takes its number of arguments does.
walk as (
    {{ walk('starts') }}
)

select *, true as is_fresh from walk
