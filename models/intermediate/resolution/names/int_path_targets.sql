{{ config(materialized='table', meta={
    'key': file_of('entity_id'),
    'by_key': {'int_paths_resolved': file_of('entity_id')},
}) }}

select distinct entity_id from {{ ref('int_paths_resolved') }}
