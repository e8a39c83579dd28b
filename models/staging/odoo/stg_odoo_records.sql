select
    files.file_id,
    records.position,
    records.xml_id,
    -- A CSV file is named after its model, perhaps with a suffix after a dash.
    coalesce(records.model, nullif(regexp_extract(files.name, '^([^-]+).*\.csv$', 1), ''))
        as model,
    records.is_deletion,
    records.is_forced
from {{ source('odoo', 'odoo_records') }} as records
inner join {{ ref('stg_files') }} as files on records.blob_key = files.blob_key
