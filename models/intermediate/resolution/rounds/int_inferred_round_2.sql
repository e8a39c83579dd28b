{{ config(materialized='table') }}

{{ infer_results(ref('int_values_round_2')) }}
