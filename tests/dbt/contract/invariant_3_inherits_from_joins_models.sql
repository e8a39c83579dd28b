{{ config(meta=edge_by_edge()) }}

with edges as (
    {{ edges_with_ends() }}
)

select * from edges
where type = 'INHERITS_FROM' and (src_type != 'Model' or dst_type != 'Model')
