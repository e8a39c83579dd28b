{{ config(materialized='table') }}

with visits as (
    select * from {{ ref('int_msbuild_files') }}
),

items as (
    select * from {{ ref('stg_msbuild_items') }}
),

projects as (
    select * from {{ ref('int_msbuild_properties') }}
),

-- MSBuild evaluates items after all properties, so each sees their final values.
reached as (
    select
        items.* exclude (file_id, position, value),
        projects.file_id,
        projects.properties,
        list_append(visits.place, items.position) as place,
        {{ with_this_directory('items.value', 'visits.this_directory') }} as value
    from projects
    inner join visits on projects.file_id = visits.project_file_id
    inner join items on visits.file_id = items.file_id
    where {{ property_value('visits.place::varchar', 'projects.properties') }} = 'open'
),

expanded as (
    select
        * exclude (properties, value, excludes, version),
        replace({{ expand_msbuild('value', 'properties') }}, '\', '/') as value,
        list_transform(
            excludes,
            lambda pattern: replace({{ expand_msbuild('pattern', 'properties') }}, '\', '/')
        ) as excludes,
        nullif({{ expand_msbuild('version', 'properties') }}, '') as version,
        {{ condition_holds('condition', 'properties') }} as is_active
    from reached
)

select
    * exclude (place, condition),
    row_number() over (partition by file_id order by place) as position,
    -- An item for another framework, configuration or system is still the project's, and so is
    -- one in its own file whose condition only a build could answer.
    is_active
    or regexp_matches(
        condition::varchar, '(?i)\$\((TargetFramework|Configuration|Platform|OS\b|RuntimeId)'
    )
    or (condition = [] and len(place) = 1) as is_ever_active
from expanded
