select
    files.file_id,
    handed.view_start,
    handed.callee,
    handed.name,
    handed.variable,
    handed.model,
    handed.path,
    handed.hidden,
    handed.is_certain
from {{ source('odoo', 'odoo_template_values') }} as handed
inner join {{ ref('stg_files') }} as files on handed.blob_key = files.blob_key
