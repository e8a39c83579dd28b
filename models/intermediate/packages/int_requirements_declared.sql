with manifests as (
    select * from {{ ref('stg_manifests') }}
),

projects as (
    select * from {{ ref('int_projects') }}
),

requirements as (
    select * from {{ ref('int_requirements_inherited') }}
    union all by name
    select
        *,
        'nuget' as registry,
        false as is_optional
    from {{ ref('int_requirements_nuget') }}
),

lists as (
    select
        file_id,
        repo,
        registry,
        path,
        unnest({{ ancestor_paths('directory') }}) as folder
    from manifests
    -- What an Odoo module needs is not its enclosing Python project's to install.
    where role = 'requirements' and path not ilike '%.py'
),

owners as (
    select
        project_id,
        unnest(manifest_ids) as file_id,
        '' as inner_path
    from projects

    union all

    select
        projects.project_id,
        lists.file_id,
        lists.path[length(projects.directory) + 1:] as inner_path
    from lists
    inner join projects
        on
            lists.repo = projects.repo
            and lists.registry = projects.registry
            and lists.folder = projects.directory
    qualify row_number() over (
        partition by lists.file_id order by length(projects.directory) desc, projects.path
    ) = 1
)

select
    manifests.repo,
    coalesce(requirements.path, manifests.path) as path,
    owners.project_id,
    requirements.registry,
    requirements.name,
    requirements.alias,
    requirements.version,
    requirements.scope,
    requirements.is_optional,
    requirements.location,
    requirements.url,
    manifests.role = 'requirements' as is_listed,
    {{ package_name('requirements.registry', 'requirements.name') }} as package,
    {{ package_name('requirements.registry', 'coalesce(replaced_by, requirements.name)') }}
        as source_package,
    -- A requirements file has no way but its name to say what it is for.
    requirements.is_dev or (is_listed and manifests.path not ilike '%.py' and regexp_matches(
        concat_ws(
            '/', coalesce(owners.inner_path, manifests.path), parse_filename(requirements.path)
        ),
        '(?i)(^|[-_./])(dev|develop|development|tests?|testing|docs?|lint|typing|ci)[-_./]'
    )) as is_dev
from requirements
inner join manifests on requirements.file_id = manifests.file_id
left join owners on requirements.file_id = owners.file_id

union all by name

select
    repo,
    path,
    project_id,
    'maven' as registry,
    package as name,
    version,
    name as scope,
    is_optional,
    false as is_listed,
    package,
    package as source_package,
    is_dev
from {{ ref('int_gradle_values') }}
where kind = 'dependency' and package is not null
