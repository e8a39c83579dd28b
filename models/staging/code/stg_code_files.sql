{{ config(materialized='table', meta={'id': 'file_id'}) }}

with files as (
    select file_id, repo, path, name, directory, extension, language, blob_key, node_id
    from {{ ref('stg_files') }}
),

libraries as (
    select
        1 + hash(name) % 1021 as file_id,
        name,
        blob_key
    from {{ source('code', 'code_libraries') }}
),

files_and_libraries as (
    select * from files
    union all by name
    select * from libraries
),

units as (
    select
        files.* replace (files.file_id::bigint as file_id),
        {{ file_key('files.file_id') }} as file_key,
        files.path is null as is_library,
        units.family,
        units.doc
    from files_and_libraries as files
    inner join {{ source('code', 'code_units') }} as units on files.blob_key = units.blob_key
)

-- The stub of a language that no file is written in would be resolved for nothing.
select * from units
qualify bool_or(not is_library) over (partition by family)
