select
    files.file_id,
    files.file_key + uses.receiver as receiver_id,
    uses.model,
    files.file_key + uses.returned_by as returned_by_id,
    uses.role,
    uses.via,
    uses.name,
    files.file_key + uses.callee as callee_id,
    uses.symbol,
    uses.line,
    uses.is_optional,
    uses.needs_model
from {{ source('odoo', 'odoo_field_uses') }} as uses
inner join {{ ref('stg_code_files') }} as files on uses.blob_key = files.blob_key
