select
    files.file_id,
    patches.symbol,
    patches.name,
    files.file_key + patches.patched as patched_id,
    files.file_key + patches.original as original_id,
    patches.is_on_prototype
from {{ source('odoo', 'odoo_patches') }} as patches
inner join {{ ref('stg_code_files') }} as files on patches.blob_key = files.blob_key
