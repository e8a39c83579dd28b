select
    files.file_id,
    guards.name,
    guards.is_tested,
    guards.is_removed
from {{ source('odoo', 'odoo_guards') }} as guards
inner join {{ ref('stg_code_files') }} as files on guards.blob_key = files.blob_key
