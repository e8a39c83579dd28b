{{ config(materialized='table') }}

{{ choose_overloads(ref('int_values_round_1')) }}
