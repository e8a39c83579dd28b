select
    files.file_id,
    uses.type,
    uses.name,
    uses.symbol,
    uses.template,
    uses.line
from {{ source('odoo', 'odoo_template_uses') }} as uses
inner join {{ ref('stg_files') }} as files on uses.blob_key = files.blob_key
