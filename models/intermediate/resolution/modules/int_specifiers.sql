{{ config(materialized='table', meta={'by_key': ['stg_code_paths']}) }}

select distinct file_id, family, specifier from {{ ref('stg_code_paths') }}
where origin = 'module'
