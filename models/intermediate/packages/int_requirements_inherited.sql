with manifests as (
    select * from {{ ref('stg_manifests') }}
),

-- The files that speak for a manifest: itself, its parents, and those that it includes.
parents as (
    select * from {{ ref('int_manifest_parents') }}
    union all by name
    select * rename (included_id as parent_id), 0 as distance
    from {{ ref('int_pip_inclusions') }}
    where file_id != included_id
),

shared as (
    select * from {{ ref('int_manifest_properties') }}
),

requirements as (
    select *, null as location from {{ ref('stg_requirements') }}
    where name != ''
    union all by name
    select * from {{ ref('int_pip_targets') }}
    where name is not null
),

-- All that a manifest and its parents mention, worded with the manifest's own properties.
mentions as (
    select
        manifests.file_id,
        parents.distance,
        requirements.alias,
        requirements.url,
        if(parents.is_constraint, 'default', requirements.role) as role,
        if(parents.is_constraint is null, manifests.path, holders.path) as path,
        coalesce(parents.scope, requirements.scope) as scope,
        parents.is_dev is true or requirements.is_dev as is_dev,
        parents.is_optional is true or requirements.is_optional as is_optional,
        requirements.catalog,
        coalesce(requirements.registry, manifests.registry) as registry,
        {{ expand_maven('requirements.name', 'shared.properties') }} as name,
        {{ expand_maven('requirements.version', 'shared.properties') }} as version,
        coalesce(requirements.location, {{ join_path('holders.location', 'requirements.target') }})
            as location
    from manifests
    inner join parents on manifests.file_id = parents.file_id
    inner join requirements on parents.parent_id = requirements.file_id
    inner join manifests as holders on requirements.file_id = holders.file_id
    left join shared on manifests.file_id = shared.file_id
    where
        manifests.role != 'included'
        -- Only Maven hands down the dependencies themselves.
        and (distance = 0 or requirements.role != 'requires' or manifests.registry = 'maven')
),

keyed as (
    select
        *,
        {{ package_name('registry', 'coalesce(alias, name)') }} as listed_as
    from mentions
),

nearest as (
    select * from keyed
    where role != 'requires'
    qualify row_number() over (
        partition by file_id, role, catalog, listed_as order by distance, version, location, url
    ) = 1
),

required as (
    select * from keyed
    where role = 'requires'
    qualify rank() over (partition by file_id, listed_as order by distance) = 1
)

select
    required.file_id,
    required.path,
    required.registry,
    required.is_optional,
    if(defaults.alias is null, required.name, defaults.name) as name,
    coalesce(required.alias, defaults.alias) as alias,
    coalesce(required.version, defaults.version) as version,
    coalesce(required.scope, defaults.scope) as scope,
    required.is_dev or (required.scope is null and defaults.is_dev is true) as is_dev,
    coalesce(overrides.location, required.location, defaults.location) as location,
    coalesce(overrides.url, required.url, defaults.url) as url,
    overrides.name as replaced_by
from required
left join nearest as defaults
    on
        required.file_id = defaults.file_id
        and required.listed_as = defaults.listed_as
        and required.catalog = defaults.catalog
        and defaults.role = 'default'
left join nearest as overrides
    on
        required.file_id = overrides.file_id
        and required.listed_as = overrides.listed_as
        and overrides.role = 'override'
