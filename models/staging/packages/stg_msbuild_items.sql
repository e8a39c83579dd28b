select
    files.file_id,
    items.position,
    items.item_type,
    items.operation,
    items.value,
    items.excludes,
    items.version,
    items.alias,
    items.is_static,
    items.is_private,
    items.condition
from {{ source('packages', 'msbuild_items') }} as items
inner join {{ ref('stg_files') }} as files on items.blob_key = files.blob_key
