select
    files.file_id,
    mentions.owner_start,
    mentions.role,
    mentions.name,
    mentions.line,
    mentions.is_optional
from {{ source('odoo', 'odoo_mentions') }} as mentions
inner join {{ ref('stg_files') }} as files on mentions.blob_key = files.blob_key
