{{ config(materialized='table', meta={
    'by_key': dict(all_by('file_id', [
        'stg_code_files', 'stg_code_paths', 'int_paths_failed', 'int_files_checked',
        'int_references_unresolved', 'int_members_missing', 'int_base_references',
        'int_file_projects',
    ]), int_paths_resolved=file_of('path_id')),
    'looks_up': ['int_entities'],
    'reach': {'int_entities': '
        select file_id from (select file_id, unnest(sought_in_ids) as entity_id from int_members_missing)
        semi join changed using (entity_id)
    '},
}) }}

with unresolved as (
    select * from {{ ref('int_references_unresolved') }}
),

unseen as (
    select * from {{ ref('int_names_unseen') }}
),

-- A source generator supplies the other parts of a partial type that has only one.
generated as (
    select file_id, type_id from {{ ref('int_types_open') }}
    where is_lone_part
),

replaced_modules as (
    {{ given_rows('replaced_modules') }}
),

replaced as (
    select files.file_id, paths.absent_name
    from {{ ref('int_paths_resolved') }} as paths
    inner join replaced_modules as modules on paths.sought_in_id = modules.module_id
    inner join {{ ref('int_files_checked') }} as files
        on {{ file_of('paths.path_id') }} = files.file_id
    -- Only a test is given a mock.
    where modules.is_empty or regexp_matches(files.path, '(\b|_)(spec|test)s?(\b|_)')
),

references_missing as (
    select file_id, line, name, failed_at, type, null as owner_id from unresolved
    where reason = 'missing'
    union all
    select file_id, line, name, failed_at, type, null as owner_id
    from {{ ref('int_base_references') }}
    where reason = 'missing'
    union all
    select file_id, line, name, name as failed_at, type, sought_in_ids[1] as owner_id
    from unresolved
    semi join {{ ref('int_members_missing') }} as members
        on
            unresolved.file_id = members.file_id
            and unresolved.name = members.name
            and unresolved.type = members.type
            and unresolved.sought_in_ids = members.sought_in_ids
),

-- What follows from a failed import, or from a failed name in an earlier line, is no new fault.
causes as (
    select missing.*, missing.type in ('USES', 'REFERENCES') as is_only_read
    from references_missing as missing
    anti join {{ ref('int_imports_missing') }} as imports
        on missing.file_id = imports.file_id and missing.failed_at = imports.failed_at
    where
        missing.file_id not in (select generated.file_id from generated)
        and coalesce(missing.owner_id not in (select generated.type_id from generated), true)
    qualify
        missing.name = missing.failed_at
        or not bool_or(missing.name = missing.failed_at) over (
            partition by missing.file_id, missing.failed_at
        )
),

placed as (
    select
        files.repo, files.path, causes.*,
        -- Where the files of a folder or a namespace share their names, any file may declare one.
        not families.has_dynamic_members and exists (
            select 1 from unseen
            where unseen.repo = files.repo and ends_with(unseen.pattern, '.' || files.extension)
        ) as may_be_in_unread_file,
        -- A project can import a library for all its files.
        families.has_extensions and families.project_registry is not null
        and causes.owner_id is null
        and causes.file_id not in (select file_id from {{ ref('int_file_projects') }})
            as may_be_imported,
        causes.is_only_read and exists (
            select 1 from {{ ref('stg_optional_names') }} as names
            where names.file_id = causes.file_id and names.name in (causes.name, '*')
        ) as may_be_harmless,
        (causes.file_id, causes.failed_at) in (select (file_id, absent_name) from replaced)
            as may_be_replaced
    from causes
    inner join {{ ref('int_files_checked') }} as files on causes.file_id = files.file_id
    inner join {{ ref('stg_code_files') }} as units on causes.file_id = units.file_id
    inner join {{ ref('language_families') }} as families on units.family = families.family
    where
        'missing_name' in files.rules
        -- `org.acme.Size.LARGE` starts at a package.
        and not (
            families.has_contextual_names and causes.is_only_read
            and causes.failed_at != causes.name and causes.failed_at = lower(causes.failed_at)
        )
)

select distinct
    placed.file_id,
    placed.repo,
    placed.path,
    placed.line,
    'missing_name' as rule,
    if(
        placed.may_be_in_unread_file or placed.may_be_imported or placed.may_be_harmless
        or placed.may_be_replaced,
        'warning',
        'error'
    ) as severity,
    format(
        '`{}` does not exist{}. Restore it, or correct the name.',
        split_part(placed.failed_at, '`', 1),
        coalesce(' in `' || nullif(split_part(owners.name, '`', 1), '') || '`', '')
    ) as message
from placed
left join {{ ref('int_entities') }} as owners on placed.owner_id = owners.entity_id
anti join unseen on placed.repo = unseen.repo and lower(placed.failed_at) glob unseen.pattern
