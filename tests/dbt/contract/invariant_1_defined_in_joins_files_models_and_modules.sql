{{ config(meta=edge_by_edge()) }}

with edges as (
    {{ edges_with_ends() }}
)

select * from edges
where
    type = 'DEFINED_IN'
    and (src_type, dst_type) not in (('File', 'OdooModule'), ('Model', 'File'))
