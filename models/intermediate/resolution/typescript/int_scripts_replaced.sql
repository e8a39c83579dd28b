{{ config(materialized='table', meta={'only_with': ['javascript']}) }}

with scripts as (
    select
        file_id,
        repo,
        size_bytes = 0 as is_empty,
        regexp_replace(split_part(lower(name), '.', 1), '^mock[_-]?|[_-]mock$', '') as stem,
        regexp_matches(lower(path), '(^|/)(__mocks__/|mock[^/]*$)|[._-]mock\.[^/]*$') as is_mock
    from {{ ref('stg_files') }}
    where extension in ('cjs', 'js', 'jsx', 'mjs')
),

mocks as (
    select repo, stem from scripts
    where is_mock
)

select modules.module_id, scripts.is_empty
from scripts
inner join {{ ref('int_file_modules') }} as modules on scripts.file_id = modules.file_id
where scripts.is_empty or (not scripts.is_mock and (scripts.repo, scripts.stem) in (
    select (mocks.repo, mocks.stem) from mocks
))
