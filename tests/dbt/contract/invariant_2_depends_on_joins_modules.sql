{{ config(meta=edge_by_edge()) }}

with edges as (
    {{ edges_with_ends() }}
)

select * from edges
where type = 'DEPENDS_ON' and (src_type != 'OdooModule' or dst_type != 'OdooModule')
