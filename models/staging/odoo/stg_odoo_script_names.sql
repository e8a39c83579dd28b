select
    files.file_id,
    scripts.name
from {{ source('odoo', 'odoo_script_names') }} as scripts
inner join {{ ref('stg_files') }} as files on scripts.blob_key = files.blob_key
