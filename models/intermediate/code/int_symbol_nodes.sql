{{ config(materialized='table', meta={
    'by_key': ['stg_symbols', 'int_files_classified', 'int_code_containers'] + given('descriptions'),
}) }}

with symbols as (
    select * from {{ ref('stg_symbols') }}
),

described as (
    {{ given_rows('descriptions') }}
),

files as (
    select * from {{ ref('int_files_classified') }}
),

modules as (
    select file_id, full_name from {{ ref('int_code_containers') }}
    where type = 'Module'
)

select
    symbols.file_id,
    symbols.node_id as id,
    symbols.repo,
    'Symbol' as type,
    symbols.name,
    symbols.path,
    symbols.short_name,
    -- Overloads, and the parts of a partial type, share a full name.
    concat_ws(
        '.',
        coalesce(symbols.namespace, modules.full_name),
        regexp_replace(symbols.name, '\((?:[^()]|\([^()]*\))*\)|#\d+', '', 'g')
    ) as full_name,
    symbols.kind,
    symbols.language,
    symbols.line_start,
    symbols.line_end,
    {{ without_nulls("json_object(
        'signature', nullif(symbols.signature, ''),
        'visibility', coalesce(described.visibility, symbols.visibility),
        'modifiers', nullif(symbols.modifiers, []),
        'return_type', symbols.return_type,
        'attributes', nullif(symbols.attributes, []),
        'doc', coalesce(symbols.doc, described.doc),
        'hash', symbols.hash,
        'test', nullif(symbols.is_test or files.is_test, false)
    )") }} as attrs,
    symbols.blob_key,
    symbols.text_start,
    symbols.text_end,
    symbols.byte_start,
    symbols.byte_end
from symbols
inner join files on symbols.file_id = files.file_id
left join described on symbols.node_id = described.node_id
left join modules on symbols.file_id = modules.file_id
