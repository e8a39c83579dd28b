{{ config(
    materialized='table', meta=inferred_by_file('int_values_round_2', 'int_inferred_round_1')
) }}

-- Only what differs from round 1 makes round 3 walk again.
{{ infer_results(ref('int_values_round_2'), ref('int_inferred_round_1')) }}
