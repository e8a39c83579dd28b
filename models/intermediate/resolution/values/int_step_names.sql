{{ config(materialized='table') }}

select name_key from {{ ref('int_steps') }}
union
select shifted_key from {{ ref('int_steps') }}
where shifted_key is not null
union
select hash(name) from {{ ref('stg_code_tests') }}
