select
    files.file_id,
    strings.name_start,
    strings.role,
    strings.name,
    strings.line,
    strings.is_conditional,
    strings.is_optional
from {{ source('odoo', 'odoo_orm_strings') }} as strings
inner join {{ ref('stg_files') }} as files on strings.blob_key = files.blob_key
