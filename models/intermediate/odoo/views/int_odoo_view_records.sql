{{ config(materialized='table') }}

with

views as (
    select * from {{ ref('stg_odoo_views') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

deletions as (
    select * from {{ ref('int_odoo_records') }}
    where is_deletion and is_listed and model in ('ir.ui.view', 'theme.ir.ui.view')
),

listed as (
    select
        views.* exclude (xml_id, inherit_id),
        modules.module_id,
        modules.name as module,
        modules.copy_rank,
        modules.is_loaded,
        data_files.is_demo,
        {{ odoo_xml_id('modules.name', 'views.xml_id') }} as xml_id,
        {{ odoo_xml_id('modules.name', 'views.inherit_id') }} as inherit_id,
        [modules.load_rank, data_files.position, views.text_start] as turn
    from views
    inner join data_files on views.file_id = data_files.file_id
    inner join modules on data_files.module_id = modules.module_id
),

records as (
    select
        *,
        {{ node_id('repo', "'View'", 'path', 'xml_id') }} as view_id,
        false as is_deletion,
        split_part(xml_id, '.', 1) = module
        and row_number() over (partition by module_id, xml_id order by turn) = 1 as is_original
    from listed
    union all by name
    select module_id, repo, xml_id, is_deletion, is_demo, is_loaded, turn, false as is_original
    from deletions
)

select
    records.*,
    -- The module that first declares the view may be absent.
    coalesce(originals.view_id::varchar, records.xml_id) as target,
    (records.is_loaded or records.module_id is not distinct from originals.module_id)
    and (not records.is_demo or originals.is_demo is true) as is_applied
from records
left join records as originals on records.xml_id = originals.xml_id and originals.is_original
qualify
    row_number() over (
        partition by records.turn
        order by
            originals.module_id = records.module_id desc,
            originals.repo = records.repo desc,
            originals.copy_rank asc
    ) = 1
