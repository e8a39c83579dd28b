{{ config(materialized='table', meta={'by_key': ['stg_code_files', 'int_references']}) }}

with

members as (
    select * from {{ ref('int_odoo_members') }}
),

guards as (
    select * from {{ ref('stg_odoo_guards') }}
    where is_tested
),

-- A reference leads to a module that its own does not depend on only where no other has the member.
-- `super()` is the exception, since it goes by the order of loading.
beyond_dependencies as materialized (
    select refs.file_id, refs.line, refs.src_id, modules.module_id, members.name, members.model
    from {{ ref('int_references') }} as refs
    inner join members on refs.target_id = members.definition_id
    semi join {{ ref('int_odoo_python_files') }} as imported on refs.file_id = imported.file_id
    inner join {{ ref('int_odoo_paths') }} as paths on refs.file_id = paths.file_id
    inner join {{ ref('int_odoo_modules') }} as modules on paths.module_id = modules.module_id
    anti join guards on refs.file_id = guards.file_id and members.name = guards.name
    where refs.basis is null and not list_contains(modules.visible_ids, members.module_id)
)

select distinct used.*, 'attribute' as role
from beyond_dependencies as used
anti join members as own on used.src_id = own.member_id and used.name = own.name
