select
    files.file_id,
    requirements.role,
    requirements.registry,
    requirements.name,
    requirements.alias,
    requirements.version,
    replace(requirements.path, '\', '/') as target,
    requirements.url,
    requirements.scope,
    requirements.is_dev,
    requirements.is_optional,
    requirements.catalog,
    requirements.line
from {{ source('packages', 'requirements') }} as requirements
inner join {{ ref('stg_files') }} as files on requirements.blob_key = files.blob_key
