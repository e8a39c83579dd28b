{{ config(materialized='table') }}

{{ walk_again(
    ref('int_values_round_1'),
    ref('int_inferred_round_1'),
    ref('int_choices_round_1')
) }}
