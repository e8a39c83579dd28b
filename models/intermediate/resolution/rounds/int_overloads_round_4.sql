{{ config(
    materialized='table', meta=overloads_by_file('int_values_round_4', 'int_overloads_round_4')
) }}

{{ choose_overloads(ref('int_values_round_4')) }}
