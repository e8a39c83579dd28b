{{ config(materialized='table', meta=inferred_by_file('int_values_round_1')) }}

-- With no round before it, every type counts as changed.
{{ infer_results(ref('int_values_round_1')) }}
