select
    files.file_id,
    members.class_start,
    members.name_start,
    members.name,
    members.line_start,
    members.line_end,
    members.field_type,
    members.comodel,
    members.inverse_name,
    members.related,
    members.compute,
    members.inverse,
    members.search,
    members.label,
    members.is_stored,
    members.is_required,
    members.groups,
    members.options,
    members.body,
    members.is_delete_hook
from {{ source('odoo', 'odoo_members') }} as members
inner join {{ ref('stg_files') }} as files on members.blob_key = files.blob_key
