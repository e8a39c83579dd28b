with

faults as (
    select * from {{ ref('int_odoo_locators') }}
    where fault is not null
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

views as (
    select records.*, modules.name, modules.visible_ids, modules.edit_policy, modules.is_whole
    from {{ ref('int_odoo_view_records') }} as records
    inner join modules on records.module_id = modules.module_id
    qualify
        row_number() over (
            partition by records.view_id order by records.has_arch desc, records.turn desc
        ) = 1
),

whole as (
    select list(module_id) as module_ids from coverage
    where has_data
),

absent as (
    select list(dependency_id) as module_ids from {{ ref('int_odoo_dependencies') }}
    where is_absent
)

select
    faults.*,
    views.repo,
    views.path,
    views.line_start + faults.line - 1 as file_line,
    views.xml_id,
    views.module,
    views.inherit_id,
    causes.repo as cause_repo,
    causes.path as cause_path,
    causes.line_start + faults.cause_line - 1 as cause_file_line,
    causes.xml_id as cause,
    {{ odoo_dependency_on('causes', 'views', 'coverage') }} as dependency,
    {{ odoo_dependency_advice('causes', 'views') }} as advice,
    list_contains(causes.visible_ids, views.module_id) as cause_depends,
    -- Of two modules that do not know each other, the shop's own must give way.
    faults.fault = 'conflict'
    and causes.view_id is not null
    and (cause_depends or causes.edit_policy = 'editable' or views.edit_policy != 'editable')
        as blames_cause,
    -- A module that was not read may add the target, unless it loads before the tree exists.
    -- Nothing from outside extends the shop's own views.
    list_has_all(
        whole.module_ids || roots.visible_ids
        || if(roots.edit_policy = 'editable', coalesce(absent.module_ids, []), []),
        views.visible_ids
    )
    and list_contains(whole.module_ids, roots.module_id) as is_certain
from faults
inner join views on faults.view_id = views.view_id
inner join coverage on views.module_id = coverage.module_id
inner join views as roots on faults.root_id = roots.view_id
left join views as causes on faults.cause_id = causes.view_id
cross join whole
cross join absent
where views.is_loaded and causes.is_loaded is not false
