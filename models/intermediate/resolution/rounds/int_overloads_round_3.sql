{{ config(
    materialized='table', meta=overloads_by_file('int_values_round_3', 'int_overloads_round_3')
) }}

{{ choose_overloads(ref('int_values_round_3')) }}
