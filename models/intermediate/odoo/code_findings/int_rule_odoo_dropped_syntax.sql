{{ config(materialized='table') }}

with

dropped as (
    select * from {{ ref('int_odoo_framework') }}
    where dropped_in is not null
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
    where is_imported
),

members as (
    select * from {{ ref('int_odoo_members') }}
    where class_id in (select classes.class_id from classes)
),

attributes as (
    select * from {{ ref('stg_symbols') }}
    where short_name in ('_constraints', '_sql_constraints')
),

written as (
    select
        file_id,
        line_start as line,
        if(is_field, 'parameter', 'decorator') as kind,
        unnest(options) as name
    from members
    union all
    select file_id, line_start as line, 'member' as kind, name from members
    where not is_field
    union all
    select symbols.file_id, symbols.line_start as line, 'member' as kind, symbols.short_name as name
    from attributes as symbols
    inner join classes
        on
            symbols.file_id = classes.file_id
            and symbols.line_start between classes.line_start and classes.line_end
),

offences as (
    select
        written.file_id,
        written.line,
        dropped.dropped_in,
        if(written.kind = 'decorator', 'error', 'warning') as severity,
        case written.kind
            when 'decorator' then format('has no `api.{}`', written.name)
            when 'parameter' then format('ignores `{}` on a field', written.name)
            else format('no longer uses `{}`', written.name)
        end as fault,
        dropped.advice
    from written
    inner join dropped on written.kind = dropped.kind and written.name = dropped.name
    union all
    select
        file_id,
        line,
        17 as dropped_in,
        'error' as severity,
        'refuses an `odoo.define` with no list of dependencies' as fault,
        'Write the file as an ES module' as advice
    from {{ ref('stg_odoo_script_names') }}
    where
        lacks_dependencies
        and file_id in (select loaded.file_id from {{ ref('int_odoo_loaded_files') }} as loaded)
)

select
    paths.repo,
    paths.path,
    offences.line,
    'dropped_syntax' as rule,
    offences.severity,
    format('Odoo {} {}. {}.', modules.series, offences.fault, offences.advice) as message
from offences
inner join {{ ref('int_odoo_paths') }} as paths on offences.file_id = paths.file_id
inner join {{ ref('int_odoo_modules') }} as modules on paths.module_id = modules.module_id
where modules.is_installable and modules.series >= offences.dropped_in
