select
    files.file_id,
    properties.position,
    properties.name,
    properties.value,
    properties.condition
from {{ source('packages', 'manifest_properties') }} as properties
inner join {{ ref('stg_files') }} as files on properties.blob_key = files.blob_key
