select
    file_id,
    line,
    src_id,
    substr(xml_id, strpos(xml_id, '.') + 1) as name,
    if(role = 'parent', 'EXTENDS', 'REFERENCES') as type,
    null as sought_in,
    case
        when status in ('absent', 'external') then 'external'
        when status in ('missing', 'unlisted') and is_required then 'missing'
        else 'unknown'
    end as reason
from {{ ref('int_odoo_id_uses') }}
where dst_id is null

union all
select
    file_id,
    line,
    src_id,
    name,
    'REFERENCES' as type,
    if(kind = 'model', null, list_filter([sought_in], lambda one: one is not null)) as sought_in,
    if(status = 'missing' and not is_required, 'unknown', status) as reason
from {{ ref('int_odoo_record_names') }}
where
    dst_id is null
    and status != 'external'
    -- Where no indexed class adds to a record's model, its row for the model says it all.
    and (
        role != 'writes'
        or sought_in in (select classes.model from {{ ref('int_odoo_classes') }} as classes)
    )
