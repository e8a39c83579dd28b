{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_symbols', 'int_values_round_4', 'int_assumed_values'],
}) }}

with

uses as (
    select * from {{ ref('stg_odoo_field_uses') }}
),

expression_values as not materialized (
    select expression_id, head_id, target_id, null as basis from {{ ref('int_values_round_4') }}
    union all
    select expression_id, head_id, target_id, basis from {{ ref('int_assumed_values') }}
    where not is_overruled
),

models as (
    select distinct
        model,
        unnest([{{ odoo_model_key('model') }}, {{ super_type('definition_id') }}]) as type_id
    from {{ ref('int_odoo_classes') }}
    where model != 'base'
),

receivers as (
    select
        expression_values.expression_id,
        models.model,
        if(count(expression_values.basis) = count(*), min(expression_values.basis), null) as basis,
        count(*) over (partition by expression_values.expression_id) = 1 as is_only_model
    from expression_values
    inner join models on expression_values.head_id = models.type_id
    where expression_values.expression_id in (select uses.receiver_id from uses)
    group by expression_values.expression_id, models.model
),

callees as (
    select distinct expression_values.expression_id, methods.model, methods.name
    from expression_values
    inner join {{ ref('int_odoo_members') }} as methods
        on expression_values.target_id = methods.definition_id
    where expression_values.expression_id in (select uses.callee_id from uses)
)

select
    uses.file_id,
    symbols.node_id as symbol_id,
    uses.line,
    uses.role,
    uses.via,
    uses.name,
    uses.returned_by_id,
    coalesce(uses.model, receivers.model) as model,
    receivers.basis,
    not uses.is_optional
    and receivers.basis is null
    and receivers.is_only_model is not false as is_certain,
    callees.model as callee_model,
    callees.name as callee_name
from uses
left join {{ ref('stg_symbols') }} as symbols
    on uses.file_id = symbols.file_id and uses.symbol = symbols.symbol
left join receivers on uses.receiver_id = receivers.expression_id
left join callees on uses.callee_id = callees.expression_id
where
    coalesce(uses.name, callees.name) is not null
    and (not uses.needs_model or receivers.model is not null or uses.returned_by_id is not null)
