select
    files.file_id,
    templates.blob_key,
    templates.name,
    templates.short_name,
    templates.is_extension,
    templates.hash,
    templates.line_start,
    templates.line_end,
    templates.byte_start,
    templates.byte_end,
    templates.text_start,
    templates.text_end
from {{ source('odoo', 'odoo_templates') }} as templates
inner join {{ ref('stg_files') }} as files on templates.blob_key = files.blob_key
