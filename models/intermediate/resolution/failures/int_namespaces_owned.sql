{{ config(materialized='table') }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where
        role in ('namespace', 'type')
        and not is_library and family not in ({{ given_values('preprocessed') }})
),

-- `com` and `com.acme` are only on the way to a repository's own namespaces.
declared as (
    select distinct namespaces.repo, namespaces.family, namespaces.namespace, namespaces.entity_id
    from definitions as namespaces
    semi join definitions as types
        on namespaces.definition_id = types.parent_id and types.role = 'type'
    where namespaces.role = 'namespace' and namespaces.namespace != ''
),

-- A plugin often adds types to the namespace of the package that it extends.
packages as (
    select distinct repo, lower(split_part(name, ':', 1)) || '.' as prefix
    from {{ ref('int_requirements') }}
    where provider_id is null
)

select distinct entity_id as namespace_id
from declared
anti join {{ ref('int_built_in_names') }} as built_in
    on declared.family = built_in.family and split_part(declared.namespace, '.', 1) = built_in.name
anti join packages
    on
        declared.repo = packages.repo
        and (
            starts_with(packages.prefix, lower(declared.namespace) || '.')
            or starts_with(lower(declared.namespace) || '.', packages.prefix)
        )
