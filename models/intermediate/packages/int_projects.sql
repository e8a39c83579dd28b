{{ config(materialized='table') }}

with manifests as (
    select * from {{ ref('stg_manifests') }}
    where role = 'project'
),

shared as (
    select * from {{ ref('int_manifest_properties') }}
),

msbuild as (
    select * from {{ ref('int_msbuild_projects') }}
),

inherited as (
    select
        manifests.file_id,
        manifests.repo,
        manifests.path,
        manifests.directory,
        manifests.registry,
        manifests.import_name,
        manifests.is_private,
        {{ expand_maven('manifests.name', 'shared.properties') }} as name,
        if(
            list_contains(manifests.inherits, 'version'),
            shared.properties['version'],
            {{ expand_maven('manifests.version', 'shared.properties') }}
        ) as version,
        if(
            list_contains(manifests.inherits, 'edition'),
            shared.properties['edition'],
            manifests.edition
        ) as edition,
        -- A workspace's root speaks for the repository, even where it is no package itself.
        coalesce(
            {{ expand_maven('manifests.url', 'shared.properties') }},
            shared.properties['repository']
        ) as url,
        if(
            list_contains(manifests.inherits, 'keywords'),
            string_split(shared.properties['keywords'], ','),
            nullif(manifests.topics, [])
        ) as topics
    from manifests
    left join shared on manifests.file_id = shared.file_id
),

-- A folder's pyproject.toml, setup.cfg and setup.py are one project, and sort in that order.
merged as (
    select
        repo,
        directory,
        registry,
        list(file_id order by lower(path), path) as manifest_ids,
        first(path order by lower(path), path) as path,
        {% for column in ('name', 'version', 'import_name', 'edition', 'url', 'topics') %}
            any_value({{ column }} order by lower(path), path) as {{ column }},
        {% endfor %}
        bool_or(is_private) as is_private
    from inherited
    group by repo, directory, registry, if(registry = 'pypi', null, file_id)
),

described as (
    select
        merged.repo,
        merged.path,
        merged.directory,
        merged.registry,
        merged.manifest_ids,
        merged.import_name,
        merged.edition,
        msbuild.output_type,
        msbuild.root_namespace,
        merged.manifest_ids[1] as file_id,
        coalesce(
            msbuild.name, merged.name, nullif(parse_filename(merged.directory), ''), merged.repo
        ) as name,
        {{ package_name('merged.registry', 'coalesce(msbuild.package, merged.name)') }} as package,
        coalesce(msbuild.version, merged.version) as version,
        coalesce(msbuild.url, merged.url) as url,
        coalesce(msbuild.topics, merged.topics, []) as topics,
        coalesce(msbuild.frameworks, []) as frameworks,
        coalesce(msbuild.define_constants, []) as define_constants,
        coalesce(msbuild.global_usings, []) as global_usings,
        coalesce(msbuild.is_test, false) as is_test,
        coalesce(msbuild.is_private, merged.is_private) as is_private
    from merged
    left join msbuild on merged.manifest_ids[1] = msbuild.file_id
)

select
    {{ node_id('repo', "'Project'", 'path', 'name') }} as project_id,
    *
from described

union all by name

select * from {{ ref('int_gradle_projects') }}
