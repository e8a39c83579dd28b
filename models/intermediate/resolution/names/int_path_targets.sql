{{ config(materialized='table') }}

select distinct entity_id from {{ ref('int_paths_resolved') }}
