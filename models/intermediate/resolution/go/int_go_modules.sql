{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_go_files') }}
),

roots as (
    select * from {{ ref('int_project_entries') }}
    where registry = 'go' and kind = 'source_root'
),

placed as (
    select
        files.*,
        roots.project_id,
        concat_ws(':', 'go', files.repo, files.directory, files.package) as package_module,
        rtrim(concat_ws(
            '/', roots.name, ltrim(files.directory[length(coalesce(roots.path, '')) + 1:], '/')
        ), '/') as import_path,
        -- These files see the package, which does not see them, and may declare its names anew.
        nullif(concat_ws(
            ' ',
            if(ends_with(files.name, '_test.go'), 'test', null),
            files.other_build,
            nullif(regexp_extract(
                files.name,
                '_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|netbsd|openbsd|plan9|solaris'
                || '|wasip1|windows|zos|386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)'
                || '(_amd64)?(_test)?\.go$',
                1
            ), '')
        ), '') as variant
    from files
    left join roots
        on
            files.repo = roots.repo
            and (roots.path = '' or starts_with(files.directory || '/', roots.path || '/'))
    -- A broken file may have two package clauses, and every build must choose the same one.
    qualify row_number() over (
        partition by files.file_id order by length(roots.path) desc, files.package asc
    ) = 1
)

select
    file_id,
    repo,
    project_id,
    package,
    package_module,
    variant,
    -- A vendored package keeps the import path that it has elsewhere.
    regexp_replace(import_path, '^(.*/)?vendor/([^/]+\.)', '\2') as import_path,
    concat_ws(' ', package_module, variant) as module,
    nullif(directory, '') as path,
    case
        when import_path = '' then package
        when ends_with(package, '_test') then import_path || '_test'
        else import_path
    end as full_name
from placed
