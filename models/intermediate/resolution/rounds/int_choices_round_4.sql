{{ config(
    materialized='table', meta=choices_by_file('int_values_round_4', 'int_choices_round_4')
) }}

{{ choose_overloads(ref('int_values_round_4')) }}
