{{ config(materialized='table') }}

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
    select * from {{ ref('file_languages') }}
),

test_paths as (
    select string_agg(path_regex, '|' order by path_regex) as path_regex
    from {{ ref('test_paths') }}
),

test_files as (
    select distinct files.file_id
    from files
    inner join test_paths on regexp_matches(files.path, test_paths.path_regex)
)

select
    files.file_id,
    files.repo,
    files.path,
    texts.encoding,
    texts.line_count,
    coalesce(files.language, file_languages.language) as language,
    coalesce(texts.is_generated, false) as is_generated,
    test_files.file_id is not null as is_test
from files
left join texts on files.blob_key = texts.blob_key
left join file_languages on files.extension = file_languages.extension
left join test_files on files.file_id = test_files.file_id
