select
    files.file_id,
    commands.record_position,
    commands.position,
    commands.field,
    commands.command,
    commands.xml_id
from {{ source('odoo', 'odoo_group_commands') }} as commands
inner join {{ ref('stg_files') }} as files on commands.blob_key = files.blob_key
