select
    files.file_id,
    routes.name_start,
    routes.name,
    routes.routes,
    routes.auth,
    routes.request_type,
    routes.http_methods
from {{ source('odoo', 'odoo_routes') }} as routes
inner join {{ ref('stg_files') }} as files on routes.blob_key = files.blob_key
