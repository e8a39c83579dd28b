{{ config(materialized='table') }}

{{ infer_results(ref('int_values_round_3'), ref('int_inferred_round_2')) }}
