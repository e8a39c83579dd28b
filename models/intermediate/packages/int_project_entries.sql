{{ config(materialized='table') }}

with projects as (
    select
        project_id,
        repo,
        registry,
        directory,
        unnest(manifest_ids) as file_id
    from {{ ref('int_projects') }}
),

sources as (
    select * from {{ ref('int_project_files') }}
),

written as (
    select
        *,
        regexp_replace(target, '^\$\{(project\.)?basedir\}', '.') as relative_path
    from {{ ref('stg_manifest_entries') }}
),

entries as (
    select
        projects.project_id,
        projects.repo,
        projects.registry,
        entries.kind,
        entries.name,
        entries.target,
        entries.conditions,
        entries.position,
        -- Only `imports` may name a package, and it tells a path by the leading dot.
        case
            when entries.kind != 'import' or entries.target like '.%'
                then {{ join_path('projects.directory', 'relative_path') }}
        end as path
    from projects
    inner join written as entries on projects.file_id = entries.file_id
    where entries.kind not in ('member', 'non_member')
),

-- Cargo finds a target as FOLDER/NAME.rs or as FOLDER/NAME/main.rs.
rust_files as (
    select
        repo,
        path,
        unnest([
            path,
            regexp_replace(path, '[^/]+\.rs$', '*.rs'),
            regexp_replace(path, '[^/]+/main\.rs$', '*/main.rs')
        ]) as pattern
    from sources
    where registry = 'crates.io'
),

crate_roots as (
    select
        entries.* replace (
            rust_files.path as path,
            coalesce(entries.name, replace(parse_filename(
                if(entries.path like '%*/main.rs', parse_dirpath(rust_files.path), rust_files.path),
                true
            ), '-', '_')) as name
        )
    from entries
    inner join rust_files on entries.repo = rust_files.repo and entries.path = rust_files.pattern
    where entries.registry = 'crates.io'
    qualify row_number() over (
        partition by entries.project_id, entries.kind, rust_files.path order by entries.position
    ) = 1
),

source_folders as (
    select distinct
        repo,
        registry,
        unnest({{ ancestor_paths('path') }}) as path
    from sources
),

source_roots as (
    select entries.* from entries
    semi join source_folders
        on
            entries.repo = source_folders.repo
            and entries.registry = source_folders.registry
            and entries.path = source_folders.path
    where entries.kind = 'source_root'
    qualify row_number() over (
        partition by entries.project_id, entries.name, entries.path
        order by entries.position, entries.target
    ) = 1
)

select * from crate_roots
union all
select * from source_roots
union all
select * from entries
where registry = 'npm'
