{{ config(materialized='table') }}

select
    files.file_id,
    files.repo,
    files.path,
    files.language,
    symbols.*,
    {{ node_id('files.repo', "'Symbol'", 'files.path', 'symbols.name') }} as node_id
from {{ source('core', 'symbols') }} as symbols
inner join {{ ref('stg_files') }} as files on symbols.blob_key = files.blob_key
