select
    files.file_id,
    files.file_key + variables.expression as expression_id,
    variables.name,
    variables.members
from {{ source('odoo', 'odoo_variables') }} as variables
inner join {{ ref('stg_code_files') }} as files on variables.blob_key = files.blob_key
