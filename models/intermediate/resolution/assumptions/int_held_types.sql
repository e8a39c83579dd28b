{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': {'int_parameter_types': file_of('expression_id'), 'stg_code_definitions': 'file_id'},
    'only_with': ['int_parameter_types'],
}) }}

select parameters.*, fields.definition_id as field_id
from {{ ref('int_parameter_types') }} as parameters
left join {{ ref('stg_code_definitions') }} as fields
    on parameters.expression_id = fields.value_id and fields.role = 'value'
