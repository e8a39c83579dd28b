with

calls as (
    select * from {{ ref('stg_code_calls') }}
),

resolved as (
    select * from {{ ref('int_calls_resolved') }}
),

models as (
    select distinct model, {{ odoo_model_key('model') }} as type_id
    from {{ ref('int_odoo_classes') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
)

select distinct
    calls.file_id,
    calls.line,
    calls.name as method,
    symbols.node_id as symbol_id,
    paths.module_id,
    models.model
from resolved
inner join models on resolved.owner_id = models.type_id
inner join calls on resolved.call_id = calls.call_id
inner join paths on calls.file_id = paths.file_id
inner join symbols on calls.file_id = symbols.file_id and calls.symbol = symbols.symbol
