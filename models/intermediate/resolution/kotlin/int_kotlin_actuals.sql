{{ config(materialized='table') }}

with symbols as (
    select file_id, repo, namespace, name, modifiers, node_id
    from {{ ref('stg_symbols') }}
    where list_has_any(modifiers, ['expect', 'actual'])
),

expected as (
    select * from symbols
    where list_contains(modifiers, 'expect')
)

-- A qualified name has the types of the parameters, which the two must share.
select actual.file_id, actual.node_id as src_id, expected.node_id as dst_id, 'OVERRIDES' as type
from symbols as actual
inner join expected
    on
        actual.repo = expected.repo
        and actual.namespace is not distinct from expected.namespace
        and actual.name = expected.name
where list_contains(actual.modifiers, 'actual')
