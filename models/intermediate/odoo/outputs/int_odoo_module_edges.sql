with

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

dependencies as (
    select * from {{ ref('int_odoo_dependencies') }}
),

nodes as (
    select * from {{ ref('int_nodes_united') }}
)

select
    repo,
    file_node_id as src_id,
    module_id as dst_id,
    'DEFINED_IN' as type
from paths
where file_id is not null

union all
select repo, module_id, dependency_id, 'DEPENDS_ON'
from dependencies
where is_declared

union all
select paths.repo, paths.module_id, nodes.id, 'CONTAINS'
from nodes
inner join paths on nodes.repo = paths.repo and nodes.path = paths.path
where nodes.type = 'Doc'
