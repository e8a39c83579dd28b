select
    files.file_id,
    files.repo,
    files.path,
    files.node_id as file_node_id,
    files.file_key + facts.term as object_id,
    hash(object_id) as use_id,
    files.file_key + facts.callee as callee_id,
    files.file_key + facts.address as address_id,
    facts.method,
    facts.symbol,
    facts.line
from {{ source('frameworks', 'framework_addresses') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
