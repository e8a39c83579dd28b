select
    files.file_id,
    uses.view_start,
    uses.syntax,
    uses.line
from {{ source('odoo', 'odoo_view_syntax') }} as uses
inner join {{ ref('stg_files') }} as files on uses.blob_key = files.blob_key
