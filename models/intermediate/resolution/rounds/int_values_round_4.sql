{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': [
        'int_steps', 'int_narrowings', 'int_values_round_3', 'int_overloads_round_3',
        'int_overloads_round_2',
    ],
    'reach': walk_reach(['int_values_round_3', 'int_values_round_4'], 'int_inferred_round_3'),
    'needs_only': steps_need(),
}) }}

{{ walk_again(
    ref('int_values_round_3'),
    ref('int_inferred_round_3'),
    ref('int_overloads_round_3'),
    ref('int_overloads_round_2'),
    is_last=true
) }}
