{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_code_open_parameters', 'int_values_round_4'],
    'looks_up': ['int_entities'],
    'only_with': ['code_passed'],
}) }}

with expression_values as not materialized (
    select * from {{ ref('int_values_round_4') }}
),

own_functions as (
    select entity_id from {{ ref('int_entities') }}
    where role in ('function', 'constructor', 'type') and not is_library
),

passed as materialized (
    select passed.file_id, callees.target_id as callee_id, passed.slot, passed.expression_id
    from {{ ref('stg_code_passed') }} as passed
    inner join expression_values as callees on passed.callee_id = callees.expression_id
    semi join own_functions on callees.target_id = own_functions.entity_id
),

types as (
    select expression_id, head_id, {{ is_class('term') }} as is_class from expression_values
    where expression_id in (select passed.expression_id from passed)
)

select distinct
    passed.file_id,
    passed.callee_id,
    passed.slot,
    types.head_id as type_id,
    types.is_class,
    parameters.expression_id as parameter_id
from passed
left join types on passed.expression_id = types.expression_id
left join {{ ref('stg_code_open_parameters') }} as parameters
    on passed.expression_id = parameters.expression_id
