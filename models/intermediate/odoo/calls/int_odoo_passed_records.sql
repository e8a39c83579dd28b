{{ config(materialized='table', meta={'by_key': ['stg_code_files', 'int_values_round_4']}) }}

with

arguments as (
    select * from {{ ref('stg_odoo_arguments') }}
),

models as (
    select distinct {{ odoo_model_key('model') }} as type_id from {{ ref('int_odoo_classes') }}
)

select distinct
    arguments.file_id,
    callees.target_id as function_id,
    arguments.slot,
    models.type_id
from arguments
inner join {{ ref('int_values_round_4') }} as passed
    on arguments.expression_id = passed.expression_id
inner join models on passed.head_id = models.type_id
inner join {{ ref('int_values_round_4') }} as callees
    on arguments.callee_id = callees.expression_id
where callees.target_id is not null
