{{ config(materialized='table', meta={'id': 'definition_id', 'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.family,
    files.file_key + facts.definition as definition_id,
    files.file_key + facts.parent as parent_id,
    files.file_key + facts.outer_scope as outer_scope_id,
    facts.name,
    facts.role,
    facts.symbol,
    facts.placement,
    facts.spaces,
    facts.preference,
    facts.namespace,
    files.file_key + facts.type as type_id,
    files.file_key + facts.value as value_id,
    files.file_key + facts.target as target_id,
    files.file_key + facts.attached_to as attached_to_id,
    files.file_key + facts.constructs as constructed_id,
    facts.type_arity,
    facts.is_partial,
    facts.is_overloadable,
    facts.is_extension,
    facts.is_conditional,
    facts.is_virtual
from {{ source('code', 'code_definitions') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
