{{ config(materialized='table', meta={
    'key': file_of('function_id'),
    'by_key': ['stg_code_files', 'int_types'],
}) }}

with parameters as (
    select * from {{ ref('stg_code_parameters') }}
),

types as (
    select * from {{ ref('int_types') }}
)

select
    parameters.definition_id as function_id,
    parameters.position,
    parameters.name,
    parameters.is_variadic,
    types.term,
    coalesce(len(list_filter(types.term, lambda _part: _part['slot'] is not null)) > 0, false)
        as is_generic
from parameters
left join types on parameters.type_id = types.type_id
