with

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

dependencies as (
    select * from {{ ref('int_odoo_dependencies') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

requirements as (
    select * from {{ ref('int_requirements') }}
),

nodes as (
    select * from {{ ref('int_nodes_united') }}
)

select
    repo,
    file_node_id as src_id,
    module_id as dst_id,
    'DEFINED_IN' as type,
    null::json as attrs
from paths
where file_id is not null

union all
select repo, module_id, dependency_id, 'DEPENDS_ON', null
from dependencies
where is_declared

union all
select paths.repo, paths.module_id, nodes.id, 'CONTAINS', null
from nodes
inner join paths on nodes.repo = paths.repo and nodes.path = paths.path
where nodes.type = 'Doc'

union all
select
    modules.repo, modules.module_id, requirements.dependency_id, 'REQUIRES', json_object(
        'version', min(requirements.version), 'dev', false, 'optional', false
    )
from modules
inner join
    requirements
    on modules.repo = requirements.repo and modules.manifest_path = requirements.path
group by modules.repo, modules.module_id, requirements.dependency_id
