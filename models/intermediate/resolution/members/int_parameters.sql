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
    parameters.is_optional is null as inherits_default,
    parameters.is_optional is false and not parameters.is_variadic as is_required,
    if(
        parameters.position = max(parameters.position) over of_function,
        [parameters.name, {{ last_parameter() }}],
        [parameters.name]
    ) as keywords,
    coalesce(
        parameters.position
        > min(parameters.position) filter (where parameters.is_variadic) over of_function,
        false
    ) as needs_keyword,
    types.term,
    coalesce(len(list_filter(types.term, lambda _part: _part['slot'] is not null)) > 0, false)
        as is_generic
from parameters
left join types on parameters.type_id = types.type_id
window of_function as (partition by parameters.definition_id)
