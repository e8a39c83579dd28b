{{ config(materialized='table') }}

select entity_id from {{ ref('int_type_traits') }}
where is_descriptor
