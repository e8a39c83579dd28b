{{ config(materialized='table') }}

select distinct
    -selves.class_id as owner_id,
    selves.class_id,
    selves.self_id,
    expressions.name
from {{ ref('int_self_types') }} as selves
inner join {{ ref('stg_code_expressions') }} as expressions
    on selves.expression_id = expressions.receiver_id
where selves.step = 'super'
