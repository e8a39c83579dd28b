{{ config(materialized='table', meta={'by_key': ['stg_files']}) }}

with files as (
    select * from {{ ref('stg_files') }}
),

texts as (
    select
        blob_key,
        encoding,
        line_count,
        is_generated
    from {{ ref('stg_texts') }}
),

file_languages as (
    select language, unnest(string_split(extensions, ' ')) as extension
    from {{ ref('file_languages') }}
)

select
    files.file_id,
    files.repo,
    files.path,
    texts.encoding,
    texts.line_count,
    coalesce(files.language, file_languages.language) as language,
    coalesce(texts.is_generated, false) as is_generated,
    regexp_matches(files.path, {{ given_pattern('test_paths') }}) as is_test
from files
left join texts on files.blob_key = texts.blob_key
left join file_languages on files.extension = file_languages.extension
