{{ config(materialized='table') }}

select
    node_id as id,
    repo,
    type,
    full_name as name,
    path,
    coalesce(nullif(regexp_extract(full_name, '[^./:]*$'), ''), full_name) as short_name,
    full_name,
    min(language) as language,
    json_merge_patch('{}', json_object('doc', arg_min(doc, file_path))) as attrs
from {{ ref('int_code_containers') }}
group by node_id, repo, type, full_name, path
