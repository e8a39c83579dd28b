select
    files.file_id,
    mentions.record_position,
    mentions.role,
    coalesce(mentions.name, {{ odoo_csv_model('files.name') }}) as name,
    mentions.line,
    mentions.is_optional,
    mentions.field,
    if(
        mentions.role = 'writes' and files.extension = 'csv',
        {{ odoo_csv_model('files.name') }},
        mentions.model
    ) as model
from {{ source('odoo', 'odoo_data_mentions') }} as mentions
inner join {{ ref('stg_files') }} as files on mentions.blob_key = files.blob_key
