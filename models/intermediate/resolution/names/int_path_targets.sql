{{ config(materialized='table', meta={'file_in': 'entity_id'}) }}

select distinct entity_id from {{ ref('int_paths_resolved') }}
