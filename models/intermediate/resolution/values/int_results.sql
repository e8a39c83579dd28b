{{ config(materialized='table') }}

with results as (
    select * from {{ ref('int_member_results') }}
    union all by name
    select * exclude (owner_id, name_key), true as is_call from {{ ref('int_call_results') }}
    union all by name
    select * from {{ ref('int_shape_results') }}
),

entities as (
    select * from {{ ref('int_entities') }}
)

select
    results.* exclude (is_call) replace (coalesce(results.is_extension, false) as is_extension),
    -- A later round may know more: an inferred type, the overload, or a call's type arguments.
    results.value_id is not null
    or coalesce(functions.is_overloadable, false)
    or coalesce({{ has_slot('results.result') }} and results.is_call, false)
        as is_provisional
from results
left join entities as functions on results.function_id = functions.entity_id
