{{ config(materialized='table', meta={
    'id': 'path_id',
    'key': file_of('path_id'),
    'by_key': {'int_path_starts': file_of('path_id'), 'int_bindings_used': file_of('target_id')},
}) }}

with aliases as (
    select target_id from {{ ref('int_bindings_used') }}
)

select * from {{ ref('int_path_starts') }}
where is_inclusion or path_id in (select aliases.target_id from aliases)
