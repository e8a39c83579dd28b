{{ config(materialized='table', meta={
    'key': 'path',
    'by_key': all_by('path', ['stg_files', 'int_files_classified', 'int_directories']),
}) }}

with directories as (
    select * from {{ ref('int_directories') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

contents as (
    select * from {{ ref('stg_file_contents') }}
),

classes as (
    select * from {{ ref('int_files_classified') }}
)

select
    node_id as id,
    repo,
    'Directory' as type,
    name,
    path,
    name as short_name,
    path as full_name
from directories

union all by name

select
    files.node_id as id,
    files.repo,
    'File' as type,
    files.name,
    files.path,
    files.name as short_name,
    files.path as full_name,
    classes.language,
    if(classes.line_count > 0, 1, null) as line_start,
    nullif(classes.line_count, 0) as line_end,
    {{ without_nulls("json_object(
        'language', classes.language,
        'extension', files.extension,
        'size_bytes', contents.size_bytes,
        'hash', contents.hash,
        'encoding', nullif(classes.encoding, 'utf-8'),
        'test', nullif(classes.is_test, false)
    )") }} as attrs
from files
inner join contents on files.repo = contents.repo and files.path = contents.path
inner join classes on files.file_id = classes.file_id
