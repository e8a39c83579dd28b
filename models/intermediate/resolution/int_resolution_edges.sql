{{ config(materialized='table', meta={
    'key': 'src_id',
    'by_key': all_by('src_id', [
        'int_references', 'int_base_references', 'int_imports_resolved', 'int_overrides',
    ] + given('implied_edges')),
    'looks_up': ['stg_files'],
}) }}

with files as (
    select * from {{ ref('stg_files') }}
),

bases as (
    select min(file_id) as file_id, src_id, dst_id, type
    from {{ ref('int_base_references') }}
    where dst_id is not null and has_subtype
    group by src_id, dst_id, type
),

imports as (
    select
        file_id, src_id, dst_id, 'IMPORTS' as type,
        json_object('lines', list_sort(list(distinct line))) as attrs
    from {{ ref('int_imports_resolved') }}
    where src_id != dst_id
    group by file_id, src_id, dst_id
),

edges as (
    select * from {{ ref('int_reference_edges') }}
    union all by name
    select * from bases
    union all by name
    select * from imports
    union all by name
    select distinct file_id, src_id, dst_id, 'OVERRIDES' as type from {{ ref('int_overrides') }}
    union all by name
    -- Edges that no line spells out, as where a type implements an interface without naming it.
    {{ given_rows('implied_edges') }}
)

select files.repo, edges.src_id, edges.dst_id, edges.type, edges.attrs
from edges
inner join files on edges.file_id = files.file_id
