{%- set sample_folders = [
    'testdata', 'test_?cases', '_*fixtures?_*', 'docs?', 'snippets', 'resources', 'tests/ui',
    'compile.fail',
] | join('|') -%}
{{ config(materialized='table') }}

with rules as (
    select rule, unnest(string_split(languages, ' ')) as language from {{ ref('finding_rules') }}
),

files as (
    select file_id, repo, path, language, extension from {{ ref('stg_files') }}
    -- Samples need not run, and some are broken on purpose.
    where
        not regexp_matches(path, '(^|/)({{ sample_folders }})/')
        -- Declarations never run, and most projects have their compiler skip them.
        and not ends_with(path, '.d.ts')
)

select files.*, list(rules.rule order by rules.rule) as rules
from files
inner join rules on files.language = rules.language
anti join {{ ref('int_paths_zoned') }} as zoned
    on
        files.repo = zoned.repo and files.path = zoned.path
        and zoned.addon_kind in ('generated', 'vendor')
group by all
