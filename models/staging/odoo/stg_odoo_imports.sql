select
    files.file_id,
    imports.statement_start,
    imports.position,
    imports.dots,
    imports.path
from {{ source('odoo', 'odoo_imports') }} as imports
inner join {{ ref('stg_files') }} as files on imports.blob_key = files.blob_key
