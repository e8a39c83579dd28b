{{ config(materialized='table') }}

with recursive starts as (
    select
        expression_id,
        null::bigint as owner_id,
        target_id,
        0 as position,
        false as is_extension,
        false as is_provisional,
        head_id,
        term
    from {{ ref('int_roots') }}
),

-- No overload is chosen yet, so a call gives what any that takes its number of arguments does.
first_steps as not materialized (
    select *, null::bigint[] as function_ids, {{ empty_term() }} as type_arguments
    from {{ ref('int_steps') }}
),

walk as (
    {{ walk('starts', 'first_steps', ref('int_results')) }}
)

select * from walk
