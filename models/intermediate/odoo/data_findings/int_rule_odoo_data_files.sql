{{ config(materialized='table') }}

with

modules as (
    select * from {{ ref('int_odoo_modules') }}
    where is_loaded
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

syntax as (
    select mentions.*, modules.series
    from {{ ref('int_odoo_data_mentions') }} as mentions
    inner join modules on mentions.module_id = modules.module_id
    where mentions.role in ('element', 'view_mode')
),

faults as (
    select
        gaps.file_id,
        coalesce(gaps.line, 1) as line,
        'malformed_data_file' as rule,
        not data_files.is_demo as is_fatal,
        format('Odoo cannot load this file ({}). Correct its syntax.', gaps.reason) as message
    from {{ ref('stg_odoo_gaps') }} as gaps
    inner join data_files on gaps.file_id = data_files.file_id
    inner join modules on data_files.module_id = modules.module_id

    union all by name
    select
        modules.file_id,
        entries.line,
        'missing_data_file' as rule,
        not data_files.is_demo and unlinked.reason = 'missing' as is_fatal,
        format(
            'The manifest lists `{}`, which is not among the indexed files. '
            || 'Add the file, or remove the entry.',
            data_files.entry
        ) as message
    from data_files
    inner join modules on data_files.module_id = modules.module_id
    inner join {{ ref('stg_odoo_mentions') }} as entries
        on modules.file_id = entries.file_id and data_files.entry = entries.name
    inner join {{ ref('int_odoo_unresolved_files') }} as unlinked
        on
            entries.file_id = unlinked.file_id
            and entries.line = unlinked.line
            and {{ base_name('entries.name') }} = unlinked.name
    where data_files.file_id is null and entries.role = 'data_file'

    union all by name
    select
        file_id,
        line,
        'malformed_data_file' as rule,
        not is_demo as is_fatal,
        format('A data file cannot hold `<{}>` here. Correct the element, or remove it.', name)
            as message
    from syntax
    where role = 'element' and name not in ('report', 'act_window') and series >= 14

    union all by name
    select
        file_id,
        line,
        'dropped_syntax' as rule,
        false as is_fatal,
        format(
            'From version 17 on, Odoo ignores `<{0}>`. Write a `<record>` of `ir.actions.{0}`.',
            name
        ) as message
    from syntax
    where role = 'element' and name in ('report', 'act_window') and series >= 17

    union all by name
    select
        file_id,
        line,
        'dropped_syntax' as rule,
        not is_demo as is_fatal,
        'From version 18 on, Odoo has no view mode `tree`. Write `list`.' as message
    from syntax
    where role = 'view_mode' and series >= 18
)

select
    files.repo,
    files.path,
    faults.line,
    faults.rule,
    if(faults.is_fatal, 'error', 'warning') as severity,
    faults.message
from faults
inner join {{ ref('stg_files') }} as files on faults.file_id = files.file_id
