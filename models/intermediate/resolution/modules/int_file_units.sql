{{ config(materialized='table') }}

select * from {{ ref('int_rust_units') }}
