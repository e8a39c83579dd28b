{{ config(materialized='table') }}

{{ walk_expressions() }}
