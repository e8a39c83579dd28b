select
    files.file_id,
    mentions.view_start,
    mentions.role,
    mentions.name,
    mentions.line,
    mentions.is_optional,
    mentions.subview,
    mentions.steps_up,
    mentions.locator,
    mentions.spelled_place,
    mentions.variable,
    mentions.model
from {{ source('odoo', 'odoo_view_mentions') }} as mentions
inner join {{ ref('stg_files') }} as files on mentions.blob_key = files.blob_key
