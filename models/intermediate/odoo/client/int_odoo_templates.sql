{{ config(materialized='table') }}

select
    templates.*,
    paths.repo,
    paths.path,
    paths.file_node_id,
    paths.module_id,
    {{ node_id('paths.repo', "'Template'", 'paths.path', 'templates.name') }} as template_id
from {{ ref('stg_odoo_templates') }} as templates
inner join {{ ref('int_odoo_paths') }} as paths on templates.file_id = paths.file_id
