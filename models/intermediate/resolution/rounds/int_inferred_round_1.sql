{{ config(materialized='table') }}

-- With no round before it, every type counts as changed.
{{ infer_results(ref('int_values_round_1')) }}
