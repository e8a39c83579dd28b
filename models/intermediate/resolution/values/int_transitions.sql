{{ config(materialized='table', meta={
    'key': file_of('owner_id'),
    'by_key': ['int_members', 'int_path_targets', 'int_call_results', 'int_part_and_wrap_results'],
}) }}

with members as (
    select * from {{ ref('int_members') }}
)

-- Member access.
select owner_id, name_key, spaces, position, result_id, alternative_id from members
where alternative_id is null
union all
-- The types of a union that inherit one member need one row for it.
select
    owner_id,
    name_key,
    spaces,
    arg_min(position, alternative_id) as position,
    result_id,
    min(alternative_id) as first_alternative_id
from members
where alternative_id is not null
group by owner_id, name_key, spaces, result_id
union all by name
-- A bare name leads from what its path means to that same thing.
select
    entity_id as owner_id,
    hash({{ itself_step() }}) as name_key,
    {{ all_spaces() }} as spaces,
    0 as position,
    hash(entity_id) as result_id
from {{ ref('int_path_targets') }}
union all by name
-- Calls, and the types that they expect of their arguments.
select owner_id, name_key, spaces, 0 as position, result_id from {{ ref('int_call_results') }}
union all by name
-- Taking a type apart, or wrapping it.
select owner_id, result_id as name_key, {{ all_spaces() }} as spaces, 0 as position, result_id
from {{ ref('int_part_and_wrap_results') }}
-- Sorted, so that DuckDB can skip row groups when a late level of a walk needs only a few owners.
order by owner_id
