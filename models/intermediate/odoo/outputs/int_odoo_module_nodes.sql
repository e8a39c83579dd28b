with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

dependencies as (
    select * from {{ ref('int_odoo_dependencies') }}
)

select
    module_id as id,
    repo,
    'OdooModule' as type,
    name,
    path,
    name as short_name,
    -- The contract's four keys are always there, null or not.
    json_merge_patch(
        json_object('version', version, 'author', author, 'category', category, 'depends', depends),
        json_object(
            'title', title,
            'summary', summary,
            'license', license,
            'series', series,
            'installable', is_installable,
            'installed', is_installed,
            'loaded', is_loaded,
            'application', is_application,
            'shadowed', nullif(copy_rank > 1, false)
        )
    ) as attrs
from modules

union all by name
select distinct
    dependency_id as id,
    repo,
    'OdooModule' as type,
    dependency as name,
    dependency as short_name,
    dependency as module,
    'no_touch' as edit_policy,
    json_object('absent', true) as attrs
from dependencies
where is_absent and is_declared
