select
    files.file_id,
    guarded.first_line,
    guarded.last_line
from {{ source('odoo', 'odoo_guarded_lines') }} as guarded
inner join {{ ref('stg_files') }} as files on guarded.blob_key = files.blob_key
