select
    files.file_id,
    records.* exclude (blob_key, model),
    coalesce(records.model, if(records.tag = 'row', {{ odoo_csv_model('files.name') }}, null))
        as model
from {{ source('odoo', 'odoo_records') }} as records
inner join {{ ref('stg_files') }} as files on records.blob_key = files.blob_key
