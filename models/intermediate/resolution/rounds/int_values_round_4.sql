{{ config(materialized='table') }}

{{ walk_again(
    ref('int_values_round_3'),
    ref('int_inferred_round_3'),
    ref('int_choices_round_3'),
    ref('int_choices_round_2')
) }}
