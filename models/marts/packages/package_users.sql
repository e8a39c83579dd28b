{{ config(materialized='table_function', parameters=['wanted']) }}

with dependencies as (
    select
        *,
        {{ package_name('registry', "regexp_replace(lower(trim(wanted)), '^' || registry || ':', '')") }}
            as normalised
    from {{ ref('kb_dependencies') }}
)

select * exclude (normalised) from dependencies
where
    lower(package) = normalised
    -- People know a Maven package by its artifact.
    or (registry = 'maven' and lower(split_part(package, ':', 2)) = normalised)
order by repo, registry, package
