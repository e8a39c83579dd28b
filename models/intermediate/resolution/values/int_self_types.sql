{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': ['stg_code_expressions', 'int_types'],
}) }}

with expressions as (
    select * from {{ ref('stg_code_expressions') }}
    where step in ('self', 'super')
),

types as (
    select type_id, unnest(list_transform(term, lambda _part: _part.entity_id)) as class_id
    from {{ ref('int_types') }}
),

-- A framework may assemble one type from several classes, and `self` is then of that type.
given as (
    select * from {{ ref('int_given_selves') }}
)

select
    expressions.expression_id,
    expressions.step,
    types.class_id,
    coalesce(given.type_id, types.class_id) as self_id
from expressions
inner join types on expressions.operand_id = types.type_id
left join given on types.class_id = given.definition_id
