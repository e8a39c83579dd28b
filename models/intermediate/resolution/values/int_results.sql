{{ config(materialized='table', meta={
    'by_key': dict(
        all_by(file_of('entity_id'), ['int_members', 'int_entities', 'int_path_targets']),
        int_parameters=file_of('function_id'),
        **all_by(file_of('owner_id'), ['int_call_results', 'int_part_and_wrap_results'])
    ),
}) }}

with results as (
    select *, {{ file_of('target_id') }} as file_id from {{ ref('int_member_results') }}
    union all by name
    select * exclude (owner_id, name_key, spaces), {{ file_of('owner_id') }} as file_id
    from {{ ref('int_call_results') }}
    union all by name
    select * exclude (owner_id), {{ file_of('owner_id') }} as file_id
    from {{ ref('int_part_and_wrap_results') }}
)

select * replace (coalesce(is_extension, false) as is_extension) from results
-- Sorted, so that DuckDB can skip row groups when a late level of a walk needs only a few results.
order by result_id
