{{ config(materialized='table', meta={
    'reach': {'int_definitions': whole_if("role = 'namespace' or change < 0")},
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
),

star_imports as (
    select
        if(stars.is_shared, definitions.entity_id, definitions.definition_id) as container_id,
        stars.path_id,
        stars.preference is not null as assigns_names
    from {{ ref('stg_code_star_imports') }} as stars
    inner join definitions on stars.definition_id = definitions.definition_id
),

-- A bare name in a class can mean a type or a member that the class inherits.
bases as (
    select definitions.entity_id as container_id, types.path_id
    from {{ ref('stg_code_bases') }} as bases
    inner join {{ ref('stg_code_types') }} as types on bases.type_id = types.type_id
    inner join definitions on bases.definition_id = definitions.definition_id
    where types.place = {{ place_of('head') }}
),

-- What a module star-imports although its source does not say so, such as a project's usings.
linked as (
    select module_id as container_id, target_id as included_id from {{ ref('int_module_links') }}
    where module_id is not null and name is null
),

providers as (
    select distinct repo, visible_repo from {{ ref('int_projects_visible') }}
    where repo != visible_repo
),

-- A namespace continues in the repositories that provide this one's dependencies. So does each
-- namespace above it, or no path could get there.
continued as (
    select distinct
        {{ namespace_key('providers.repo', 'outer_names.family', 'outer_names.namespace') }}
            as container_id,
        {{ namespace_key('outer_names.repo', 'outer_names.family', 'outer_names.namespace') }}
            as included_id
    from (
        select
            repo, family, unnest(list_transform(
                {{ ancestor_paths("replace(namespace, '.', '/')") }},
                lambda _path: replace(_path, '/', '.')
            )) as namespace
        from definitions
        where role = 'namespace'
    ) as outer_names
    inner join providers on outer_names.repo = providers.visible_repo
)

select *, false as is_base, false as continues_namespace from star_imports
union all by name
select *, true as is_base, false as continues_namespace from bases
union all by name
select *, false as is_base, false as continues_namespace from linked
union all by name
select *, false as is_base, true as continues_namespace from continued
