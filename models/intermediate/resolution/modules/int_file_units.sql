{{ config(materialized='table') }}

{{ given_rows('units') }}
