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
first_steps as materialized (
    select *, null::bigint[] as function_ids, {{ empty_term() }} as type_arguments
    from {{ ref('int_steps') }}
    -- A name that nothing has leads nowhere. Arguments' positions are asked under two keys.
    where
        if(shifted_key is null, name_key, hash('')) in (
            select name_key from {{ ref('int_transitions') }}
        )
),

walk as (
    {{ walk('starts', 'first_steps', ref('int_transitions'), ref('int_results')) }}
)

select *, true as is_fresh from walk
