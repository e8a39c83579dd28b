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
        imports.file_id,
        importers.node_id as src_id,
        imported.node_id as dst_id,
        'IMPORTS' as type,
        json_object('lines', list_sort(list(distinct imports.line))) as attrs
    from {{ ref('int_imports_resolved') }} as imports
    inner join files as importers on imports.file_id = importers.file_id
    inner join files as imported on imports.target_file_id = imported.file_id
    where imports.file_id != imports.target_file_id
    group by imports.file_id, importers.node_id, imported.node_id
),

edges as (
    select * from {{ ref('int_reference_edges') }}
    union all by name
    select * from bases
    union all by name
    select * from imports
    union all by name
    select *, 'OVERRIDES' as type from {{ ref('int_overrides') }}
    union all by name
    select * from {{ ref('int_go_implementations') }}
)

select files.repo, edges.src_id, edges.dst_id, edges.type, edges.attrs
from edges
inner join files on edges.file_id = files.file_id
