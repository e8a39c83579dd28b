{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': [
        'stg_code_expressions', 'int_steps', 'int_paths_resolved', 'int_types', 'int_self_types',
        'int_narrowings',
    ] + given('expression_types'),
    'reach': walk_reach(['int_values_round_1']),
    'needs_only': steps_need(),
}) }}

with recursive starts as (
    select
        expression_id,
        {{ without_member('target_id') }},
        head_id,
        term
    from {{ ref('int_chain_starts') }}
),

-- No overload is chosen yet, so a call gives what any that takes its number of arguments does.
walk as (
    {{ walk('starts', ref('int_steps')) }}
)

-- Sorted, so that the rows of one file lie together, and an update reads little else.
select * from walk
order by expression_id
