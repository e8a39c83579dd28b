{{ config(materialized='table', meta={
    'reach': {'stg_code_expressions': whole_if(
        "receiver_id in (select expression_id from int_self_types where step = 'super')"
    )},
}) }}

select distinct
    {{ super_type('self_types.class_id') }} as owner_id,
    self_types.class_id,
    self_types.self_id,
    expressions.name
from {{ ref('int_self_types') }} as self_types
inner join {{ ref('stg_code_expressions') }} as expressions
    on self_types.expression_id = expressions.receiver_id
where self_types.step = 'super'
