{{ config(materialized='table_function', parameters=['wanted']) }}

with dependencies as (
    select
        *,
        regexp_replace(lower(trim(wanted)), '^' || registry || ':', '') as bare,
        {{ package_name('registry', 'bare') }} as normalised
    from {{ ref('kb_dependencies') }}
)

select * exclude (bare, normalised) from dependencies
where
    lower(package) = normalised
    -- People know a Maven package by its artifact.
    or (registry = 'maven' and lower(split_part(package, ':', 2)) = normalised)
order by repo, registry, package
