{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_bindings', 'int_duplicate_types']),
    'reach': {'int_path_starts': 'select unnest(names) from changed'},
}) }}

with names_used as (
    select unnest(names) as name from {{ ref('int_path_starts') }}
),

-- Most names are never looked up by a path. Leaving them out keeps the three passes small.
used as (
    select *, hash(container_id, name, role) as name_key from {{ ref('int_bindings') }}
    where role = 'namespace' or name in (select names_used.name from names_used)
),

-- To pair each use with each of these definitions would take quadratic time.
too_many as (
    select hash(container_id, name, 'type') as name_key from {{ ref('int_duplicate_types') }}
    union
    select name_key from used
    where is_overloadable
    group by name_key
    having count(*) > {{ max_overloads() }}
)

select used.* exclude (name_key) from used
anti join too_many on used.name_key = too_many.name_key
union all by name
-- One row stands for them all. `int_duplicate_types_chosen` says which type each file means by it.
select
    container_id,
    name,
    role,
    {{ ambiguous_id() }} as entity_id,
    bit_or(spaces) as spaces,
    min(type_arity) as type_arity,
    false as is_overloadable,
    0 as preference
from used
semi join too_many on used.name_key = too_many.name_key
group by container_id, name, role
