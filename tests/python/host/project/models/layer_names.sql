{{ config(materialized='table', contract={'enforced': true}) }}

select layer from {{ ref('layers') }}
