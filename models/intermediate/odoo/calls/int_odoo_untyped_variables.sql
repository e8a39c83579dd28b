{{ config(materialized='table', meta={'by_key': ['stg_code_files', 'int_values_round_4']}) }}

with

variables as (
    select * from {{ ref('stg_odoo_variables') }}
),

-- A type parameter that nothing filled says as little as `object` does.
vague_types as (
    select entity_id from {{ ref('int_entities') }}
    where is_library and (role = 'type_parameter' or name in ('object', 'Unknown'))
),

typed as (
    select expression_id from {{ ref('int_values_round_4') }}
    where head_id is not null and head_id not in (select vague_types.entity_id from vague_types)
)

select variables.*
from variables
anti join typed on variables.expression_id = typed.expression_id
