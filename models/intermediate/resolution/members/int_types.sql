{{ config(materialized='table', meta={
    'key': file_of('type_id'),
    'by_key': ['stg_code_files', 'int_paths_resolved'],
}) }}

with parts as (
    select * from {{ ref('stg_code_types') }}
),

paths as (
    select * from {{ ref('int_paths_resolved') }}
)

select
    parts.type_id,
    list_sort(list({{ term_part('parts.place', 'paths.entity_id', 'parts.slot') }})) as term
from parts
inner join paths on parts.path_id = paths.path_id
group by parts.type_id
