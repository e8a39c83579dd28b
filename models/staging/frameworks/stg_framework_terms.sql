select
    files.file_id,
    files.repo,
    files.file_key + facts.term as term_id,
    facts.kind,
    facts.text,
    list_transform(facts.parts, lambda part: files.file_key + part) as part_ids,
    facts.keys,
    facts.libraries,
    files.file_key + facts.path as path_id,
    files.file_key + facts.expression as expression_id,
    files.file_key + facts.definition as definition_id,
    facts.position
from {{ source('frameworks', 'framework_terms') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
