{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_bindings', 'int_duplicate_types']),
    'reach': {'int_path_starts': 'select unnest(names) from changed'},
}) }}

with names_used as (
    select unnest(names) as name from {{ ref('int_path_starts') }}
),

sought as (
    select *, hash(container_id, name, role) as name_key from {{ ref('int_bindings') }}
    where role = 'namespace' or name in (select names_used.name from names_used)
),

crowded as (
    select hash(container_id, name, 'type') as name_key from {{ ref('int_duplicate_types') }}
    union
    select name_key from sought
    where is_overloadable
    group by name_key
    having count(*) > {{ max_overloads() }}
)

select sought.* exclude (name_key) from sought
anti join crowded on sought.name_key = crowded.name_key
union all by name
-- One row stands for them all. Which of several twins it means depends on the file that asks.
select
    container_id,
    name,
    role,
    {{ ambiguous_id() }} as entity_id,
    bit_or(spaces) as spaces,
    min(type_arity) as type_arity,
    false as is_overloadable,
    0 as preference
from sought
semi join crowded on sought.name_key = crowded.name_key
group by container_id, name, role
