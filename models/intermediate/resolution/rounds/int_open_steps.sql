{{ config(materialized='table') }}

with recursive steps as (
    select * from {{ ref('int_steps') }}
),

open_expressions as (
    select expression_id from {{ ref('int_values_round_1') }}
    where is_provisional
    union
    select steps.expression_id
    from open_expressions
    inner join steps on open_expressions.expression_id = steps.receiver_id
)

select * from steps
semi join open_expressions using (expression_id)
