{{ config(
    materialized='table', meta=inferred_by_file('int_values_round_3', 'int_inferred_round_2')
) }}

{{ infer_results(ref('int_values_round_3'), ref('int_inferred_round_2')) }}
