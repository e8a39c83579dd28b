select
    files.file_id,
    scripts.name,
    scripts.line,
    scripts.lacks_dependencies
from {{ source('odoo', 'odoo_script_names') }} as scripts
inner join {{ ref('stg_files') }} as files on scripts.blob_key = files.blob_key
