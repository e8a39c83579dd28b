select
    files.file_id,
    directives.origin,
    directives.position,
    directives.line,
    directives.bundle,
    directives.directive,
    directives.path,
    directives.target,
    directives.xml_id,
    directives.sequence,
    directives.is_active
from {{ source('odoo', 'odoo_asset_directives') }} as directives
inner join {{ ref('stg_files') }} as files on directives.blob_key = files.blob_key
