with

records as (
    select * from {{ ref('int_odoo_records') }}
    where is_loaded and is_applied and not is_demo and model in ('ir.rule', 'res.groups')
),

-- Each relation can be written from either side.
commands as (
    select
        if(commands.field in ('groups', 'rule_groups'), 'ir.rule', 'res.groups') as holder_model,
        commands.field in ('rule_groups', 'implied_by_ids') as is_reversed,
        coalesce(records.xml_id, records.record_key::varchar) as own_id,
        {{ odoo_group_id('records.module', 'commands.xml_id') }} as other_id,
        if(is_reversed, other_id, own_id) as holder,
        if(is_reversed, own_id, other_id) as group_xml_id,
        commands.command,
        records.turn || [commands.position] as turn
    from {{ ref('stg_odoo_group_commands') }} as commands
    inner join records
        on commands.file_id = records.file_id and commands.record_position = records.position
),

removals as (
    select holder_model, holder, group_xml_id, turn from commands
    where command != 'link' and other_id is distinct from '?'
    union all
    select model, xml_id, null as group_xml_id, turn from records
    where is_deletion and xml_id is not null
    union all
    select model, null as holder, xml_id, turn from records
    where is_deletion and xml_id is not null
)

select
    links.holder_model,
    links.holder,
    list_sort(list_distinct(list(links.group_xml_id))) as group_xml_ids
from commands as links
anti join removals
    on
        links.holder_model = removals.holder_model
        and links.holder = coalesce(removals.holder, links.holder)
        and links.group_xml_id = coalesce(removals.group_xml_id, links.group_xml_id)
        and links.turn < removals.turn
where links.command = 'link' and links.holder != '?'
group by links.holder_model, links.holder
