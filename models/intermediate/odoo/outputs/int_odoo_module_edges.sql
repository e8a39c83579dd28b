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
    select * from {{ ref('int_documents_nodes') }}
    where type = 'Doc'
)

select repo, file_node_id as src_id, module_id as dst_id, 'DEFINED_IN' as type
from paths
where file_id is not null

union all by name
select repo, module_id as src_id, dependency_id as dst_id, 'DEPENDS_ON' as type
from dependencies
where is_declared

union all by name
select paths.repo, paths.module_id as src_id, nodes.id as dst_id, 'CONTAINS' as type
from nodes
inner join paths on nodes.repo = paths.repo and nodes.path = paths.path

union all by name
select
    modules.repo,
    modules.module_id as src_id,
    requirements.dependency_id as dst_id,
    'REQUIRES' as type,
    json_object('version', min(requirements.version), 'dev', false, 'optional', false) as attrs
from modules
inner join requirements
    on modules.repo = requirements.repo and modules.manifest_path = requirements.path
group by modules.repo, modules.module_id, requirements.dependency_id
