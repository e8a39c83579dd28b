select
    files.file_id,
    files.repo,
    files.path,
    files.node_id as file_node_id,
    files.file_key + facts.term as object_id,
    files.file_key + facts.callee as callee_id,
    hash(object_id, facts.rule, facts.pattern) as use_id,
    list_transform(
        facts.arguments,
        lambda given: struct_insert(given, term_id := files.file_key + given['term'])
    ) as arguments,
    facts.* exclude (blob_key, term, callee, arguments)
from {{ source('frameworks', 'framework_sites') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
