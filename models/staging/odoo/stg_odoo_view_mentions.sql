select
    files.file_id,
    mentions.view_start,
    mentions.position,
    mentions.role,
    mentions.name,
    mentions.subview,
    mentions.anchor,
    mentions.line,
    mentions.is_optional
from {{ source('odoo', 'odoo_view_mentions') }} as mentions
inner join {{ ref('stg_files') }} as files on mentions.blob_key = files.blob_key
