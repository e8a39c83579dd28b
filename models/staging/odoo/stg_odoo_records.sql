select
    files.file_id,
    records.xml_id,
    records.model
from {{ source('odoo', 'odoo_records') }} as records
inner join {{ ref('stg_files') }} as files on records.blob_key = files.blob_key
