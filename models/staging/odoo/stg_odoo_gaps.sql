select
    files.file_id,
    gaps.line,
    gaps.reason,
    gaps.only_if_listed
from {{ source('odoo', 'odoo_gaps') }} as gaps
inner join {{ ref('stg_files') }} as files on gaps.blob_key = files.blob_key
