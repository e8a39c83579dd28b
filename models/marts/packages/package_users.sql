{{ config(materialized='table_function', parameters=['wanted']) }}

with dependencies as (
    select
        *,
        regexp_replace(lower(trim(wanted)), '^' || registry || ':', '') as bare,
        {{ package_name('registry', 'bare') }} as normalised,
        regexp_replace(lower(package), '_([23][.0-9]*|[$].*)$', '') as without_scala
    from {{ ref('kb_dependencies') }}
)

select * exclude (bare, normalised, without_scala) from dependencies
where
    lower(package) = normalised
    -- People know a Maven package by its artifact, and a Scala one without Scala's version.
    or (registry = 'maven' and normalised in (
        lower(split_part(package, ':', 2)), without_scala, split_part(without_scala, ':', 2)
    ))
order by repo, registry, package
