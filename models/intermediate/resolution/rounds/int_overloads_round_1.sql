{{ config(
    materialized='table', meta=overloads_by_file('int_values_round_1', 'int_overloads_round_1')
) }}

{{ choose_overloads(ref('int_values_round_1')) }}
