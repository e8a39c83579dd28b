{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': [
        'int_steps', 'int_narrowings', 'int_values_round_1', 'int_overloads_round_1',
    ],
    'reach': walk_reach(['int_values_round_1', 'int_values_round_2'], 'int_inferred_round_1'),
    'needs_only': steps_need(),
}) }}

{{ walk_again(
    ref('int_values_round_1'),
    ref('int_inferred_round_1'),
    ref('int_overloads_round_1')
) }}
