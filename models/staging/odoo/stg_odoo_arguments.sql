select
    files.file_id,
    files.file_key + arguments.callee as callee_id,
    arguments.slot,
    files.file_key + arguments.expression as expression_id
from {{ source('odoo', 'odoo_arguments') }} as arguments
inner join {{ ref('stg_code_files') }} as files on arguments.blob_key = files.blob_key
