{{ config(materialized='table', meta={
    'reach': {'int_steps': whole_if(
        'change < 0 or extension_key is not null or name_key not in (from int_step_names)'
    )},
}) }}

select name_key from {{ ref('int_steps') }}
union
select extension_key from {{ ref('int_steps') }}
where extension_key is not null
union
-- A test such as `x.kind === "card"` asks about a member too.
select hash(name) from {{ ref('stg_code_tests') }}
