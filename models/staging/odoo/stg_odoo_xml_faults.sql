select
    files.file_id,
    faults.line,
    faults.reason,
    faults.is_malformed
from {{ source('odoo', 'odoo_xml_faults') }} as faults
inner join {{ ref('stg_files') }} as files on faults.blob_key = files.blob_key
