with files as (
    select * from {{ ref('int_go_modules') }}
),

visible as (
    select * from {{ ref('int_projects_visible') }}
),

roots as (
    select * from {{ ref('int_project_entries') }}
    where registry = 'go' and kind = 'source_root'
),

imports as (
    select distinct
        files.*,
        paths.specifier,
        regexp_replace(paths.specifier, '^name:', '') as imported_path
    from {{ ref('int_specifiers') }} as paths
    inner join files on paths.file_id = files.file_id
),

-- A replace directive lets a module be imported under another path than its own.
exported as (
    select distinct
        visible.project_id as importer_id,
        files.repo,
        files.path,
        files.package,
        files.package_module,
        files.module,
        files.variant,
        if(
            starts_with(files.import_path, roots.name),
            visible.import_name || files.import_path[length(roots.name) + 1:],
            files.import_path
        ) as import_path
    from files
    inner join visible on files.project_id = visible.visible_id
    inner join roots on files.project_id = roots.project_id
    where files.package != 'main' and not ends_with(files.package, '_test')
),

found as (
    select
        imports.file_id,
        imports.specifier,
        exported.package,
        -- A package's outside tests also see what its own test files export.
        if(
            exported.variant = 'test' and imports.package = exported.package || '_test',
            exported.module,
            exported.package_module
        ) as target
    from imports
    inner join exported
        on
            imports.project_id = exported.importer_id
            and imports.imported_path = exported.import_path
)

-- An import with no alias binds the name that the package declares, which only its own files tell.
-- So the file star-imports `name:PATH`, a module whose one member is the package under that name.
select
    file_id,
    specifier as name,
    if(starts_with(specifier, 'name:'), 'name:' || target, target) as target
from found

union all by name

select 'name:' || target as module, package as name, target
from found
where starts_with(specifier, 'name:')

union all by name

-- Test files, and the files of another build, see their package.
select module, package_module as target
from files
where variant is not null

union all by name

-- A test of another build also sees the plain tests and the rest of that build.
select module, unnest([package_module || ' test', package_module || variant[5:]]) as target
from files
where starts_with(variant, 'test ')
