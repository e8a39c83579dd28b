{{ config(materialized='table', meta={'by_key': ['stg_files']}) }}

with symbols as (
    select
        files.file_id,
        files.repo,
        files.path,
        files.language,
        symbols.* exclude (name, short_name),
        {{ uniquely_named_after_file('symbols.name', 'files.name', 'files.file_id') }} as name,
        {{ named_after_file('symbols.short_name', 'files.name') }} as short_name
    from {{ source('core', 'symbols') }} as symbols
    inner join {{ ref('stg_files') }} as files on symbols.blob_key = files.blob_key
)

select
    *,
    {{ node_id('repo', "'Symbol'", 'path', 'name') }} as node_id
from symbols
-- The tables made from this keep a file's rows together, so an edit rewrites few row groups.
order by file_id
