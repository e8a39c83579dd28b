select
    files.file_id,
    releases.series
from {{ source('odoo', 'odoo_releases') }} as releases
inner join {{ ref('stg_files') }} as files on releases.blob_key = files.blob_key
