{{ config(materialized='table') }}

with

records as (
    select * from {{ ref('stg_odoo_records') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

placed as (
    select
        records.* replace (
            {{ odoo_xml_id('modules.name', 'records.xml_id') }} as xml_id,
            {{ odoo_xml_id('modules.name', 'records.subject_xml_id') }} as subject_xml_id,
            {{ odoo_group_id('modules.name', 'records.group_xml_id') }} as group_xml_id,
            if(records.tag = 'asset' and starts_with(modules.name, 'theme_'), 'theme.', '')
            || records.model as model
        ),
        modules.module_id,
        modules.name as module,
        modules.copy_rank,
        paths.repo,
        paths.path,
        paths.file_node_id,
        records.tag = 'delete' as is_deletion,
        not contains(records.xml_id, '.') or starts_with(records.xml_id, modules.name || '.')
            as is_own,
        records.tag not in ('delete', 'function') and (
            is_own is not false
            -- Where the id's module is absent, the record most likely updates one of its own.
            or records.is_forced and (
                split_part(records.xml_id, '.', 1) in (select known.name from modules as known)
                or starts_with(records.xml_id, '__')
            )
        ) as can_create,
        data_files.file_id is not null as is_listed,
        data_files.is_demo,
        modules.is_loaded and data_files.file_id is not null as is_loaded,
        [modules.load_rank, data_files.position, records.position] as turn
    from records
    inner join paths on records.file_id = paths.file_id
    left join data_files on records.file_id = data_files.file_id
    inner join modules on coalesce(data_files.module_id, paths.module_id) = modules.module_id
    where
        -- A chart of accounts is CSV that no manifest lists, and its ids are made for each company.
        (data_files.file_id is not null or not ends_with(paths.path, '.csv'))
        and not (records.tag in ('report', 'act_window') and coalesce(modules.series, 0) >= 17)
),

-- Each copy of a module makes its own records. An id of another module is made only once.
originals as (
    select * from placed
    where can_create and is_listed and tag != 'code' and xml_id is not null
    qualify if(
        is_own,
        row_number() over (partition by xml_id, module_id order by turn),
        row_number() over (partition by xml_id order by not is_own, not is_loaded, is_demo, turn)
    ) = 1
)

select
    placed.*,
    coalesce(placed.turn = originals.turn, placed.xml_id is null and placed.can_create)
        as is_original,
    -- The module that first declares the record may be absent, and a record may have no id.
    hash(
        placed.xml_id,
        originals.module_id,
        if(placed.xml_id is null, (placed.module_id, placed.file_id, placed.position), null)
    ) as record_key,
    placed.is_listed
    and (placed.is_loaded or placed.module_id = coalesce(originals.module_id, placed.module_id))
    and (not placed.is_demo or originals.is_demo is true) as is_applied
from placed
left join originals on placed.xml_id = originals.xml_id
qualify
    row_number() over (
        partition by placed.module_id, placed.file_id, placed.position, placed.xml_id
        order by
            originals.module_id = placed.module_id desc,
            originals.repo = placed.repo desc,
            originals.copy_rank asc
    ) = 1
