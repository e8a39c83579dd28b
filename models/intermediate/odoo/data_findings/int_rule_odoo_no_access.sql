{{ config(materialized='table') }}

with

rights as (
    select * from {{ ref('int_odoo_records_merged') }}
    where model = 'ir.model.access' and is_in_database
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
    where is_definer and is_loaded and kind in ('model', 'transient')
)

select
    classes.repo,
    classes.path,
    classes.line_start as line,
    'no_access_right' as rule,
    'warning' as severity,
    format(
        'The model `{}` has no access right, so only the superuser can use it. Add a line for `{}` '
        || 'to `ir.model.access.csv`, and list that file in the manifest.',
        classes.model, {{ odoo_model_id('classes.model') }}
    ) as message
from classes
inner join {{ ref('int_odoo_coverage') }} as coverage on classes.module_id = coverage.module_id
anti join rights
    on
        {{ odoo_model_id('classes.model') }}
        = coalesce({{ odoo_model_id('rights.subject') }}, split_part(rights.subject_xml_id, '.', 2))
where coverage.has_data
