{{ config(materialized='table') }}

with files as (
    select
        *,
        {{ base_name('path') }} as file_name
    from {{ ref('int_history_files') }}
),

parts as (
    select * from {{ ref('stg_blob_parts') }}
),

items as (
    select
        * exclude (line_count),
        'File' as type,
        file_name as name,
        file_name as short_name,
        1 as line_start,
        line_count as line_end,
        0 as text_start
    from files

    union all by name

    select
        files.* exclude (blob_key, hash, line_count, text_end),
        parts.* exclude (name, short_name),
        {{ uniquely_named_after_file(
            'parts.name', 'files.file_name', 'files.repo, files.path, files.blob_key, parts.type'
        ) }} as name,
        {{ named_after_file('parts.short_name', 'files.file_name') }} as short_name
    from files
    inner join parts on files.blob_key = parts.blob_key
)

select
    *,
    hash(concat_ws(chr(0), repo, type, path, name, hash)) as state_key
from items
