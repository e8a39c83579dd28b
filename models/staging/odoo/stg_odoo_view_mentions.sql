select
    files.file_id,
    mentions.view_start,
    mentions.position,
    mentions.role,
    mentions.path,
    mentions.anchor
from {{ source('odoo', 'odoo_view_mentions') }} as mentions
inner join {{ ref('stg_files') }} as files on mentions.blob_key = files.blob_key
