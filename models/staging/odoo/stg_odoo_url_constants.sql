select
    files.file_id,
    constants.name,
    constants.url
from {{ source('odoo', 'odoo_url_constants') }} as constants
inner join {{ ref('stg_files') }} as files on constants.blob_key = files.blob_key
