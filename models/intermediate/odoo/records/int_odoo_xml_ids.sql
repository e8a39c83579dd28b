{{ config(materialized='table') }}

with

records as (
    select * from {{ ref('int_odoo_records') }}
    where can_create and xml_id is not null
),

merged as (
    select * from {{ ref('int_odoo_records_merged') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
    where is_original
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
    where is_imported
),

fields as (
    select * from {{ ref('int_odoo_model_members') }}
    where is_field and is_imported
),

declared as (
    select
        records.xml_id,
        records.module_id,
        records.model,
        case
            when records.tag = 'code' then 'assigned'
            when not records.is_listed then 'unlisted'
            when views.view_id is not null then 'view'
            else 'record'
        end as kind,
        -- A demo record, or one that is deleted, has no node of its own.
        coalesce(views.view_id, merged.node_id, records.file_node_id) as node_id,
        records.path,
        if(records.tag = 'code', null, records.turn) as turn,
        records.is_demo
    from records
    left join merged on records.record_key = merged.record_key
    left join views on records.module_id = views.module_id and records.xml_id = views.xml_id
),

-- Odoo's own source need not be indexed, so its delegating models are listed.
delegations as (
    select model, unnest(delegates) as parent from classes
    union
    select known.model, known.parent from (
        values
        ('ir.cron', 'ir.actions.server'), ('res.users', 'res.partner'),
        ('product.product', 'product.template'), ('website.page', 'ir.ui.view'),
        ('base.automation', 'ir.actions.server'), ('mail.mail', 'mail.message')
    ) as known (model, parent)
),

-- Odoo names the parent that a delegating record makes after that record and the parent's model.
parents as (
    select
        declared.* replace (
            declared.xml_id || '_' || replace(delegations.parent, '.', '_') as xml_id,
            delegations.parent as model
        )
    from declared
    inner join delegations on declared.model = delegations.model
),

-- A module has an id for the fields that it declares, and for those that it makes a model inherit.
field_ids as (
    select module_id, model, name, member_id, position from fields
    union all
    select classes.module_id, fields.model, fields.name, fields.member_id, fields.position
    from fields
    inner join classes on fields.model = classes.model and fields.class_model != classes.model
    where classes.inherit || classes.delegates != [classes.model]
),

made_by_odoo as (
    select
        module_id,
        {{ odoo_model_id('model') }} as local_id,
        'ir.model' as model,
        arg_min(class_id, load_rank) as node_id
    from classes
    group by module_id, local_id
    union all
    select
        module_id,
        'field_' || replace(model, '.', '_') || '__' || name as local_id,
        'ir.model.fields' as model,
        arg_min(member_id, (position, member_id)) as node_id
    from field_ids
    group by module_id, local_id
    union all
    select
        bases.module_id,
        'module_' || modules.name as local_id,
        'ir.module.module' as model,
        modules.module_id as node_id
    from modules
    inner join modules as bases on bases.name = 'base' and modules.copy_rank = 1
),

united as (
    select * from declared
    union all by name
    select * from parents
    union all by name
    select
        made_by_odoo.* exclude (local_id),
        modules.name || '.' || made_by_odoo.local_id as xml_id,
        'generated' as kind
    from made_by_odoo
    inner join modules on made_by_odoo.module_id = modules.module_id
)

select
    united.* replace (
        coalesce(united.is_demo, false) as is_demo,
        -- Code may assign an id at any time, and a record then only updates it.
        if(bool_or(united.kind = 'assigned') over same_id, null, united.turn) as turn
    ),
    modules.name as module,
    modules.is_loaded
from united
inner join modules on united.module_id = modules.module_id
window same_id as (partition by united.xml_id, united.module_id)
qualify
    row_number() over (
        same_id
        order by
            list_position(['generated', 'view', 'record', 'assigned'], united.kind),
            united.turn, united.path, united.model
    ) = 1
