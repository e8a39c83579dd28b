{{ config(
    materialized='table', meta=overloads_by_file('int_values_round_2', 'int_overloads_round_2')
) }}

{{ choose_overloads(ref('int_values_round_2')) }}
