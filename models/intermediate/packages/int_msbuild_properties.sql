{{ config(materialized='table') }}

with recursive projects as (
    select * from {{ ref('stg_manifests') }}
    where registry = 'nuget' and role = 'project'
),

visits as (
    select * from {{ ref('int_msbuild_files') }}
),

properties as (
    select * from {{ ref('stg_manifest_properties') }}
),

-- An import sets a property named after its place, which opens the gate for all that it brings.
assignments as (
    select
        project_file_id,
        place,
        place[:-2]::varchar as gate,
        condition,
        place::varchar as name,
        'open' as value
    from visits
    where place != []

    union all

    select
        visits.project_file_id,
        list_append(visits.place, properties.position) as place,
        visits.place::varchar as gate,
        properties.condition,
        properties.name,
        {{ with_this_directory('properties.value', 'visits.this_directory') }} as value
    from visits
    inner join properties on visits.file_id = properties.file_id
),

steps as materialized (
    select
        *,
        row_number() over (partition by project_file_id order by place desc) as steps_left
    from assignments
),

starts as (
    select
        projects.file_id,
        (
            select count(*) from steps
            where steps.project_file_id = projects.file_id
        ) as steps_left,
        array_to_string([
            '',
            '[]=open',
            'configuration=Debug',
            'platform=AnyCPU',
            'msbuildprojectdirectory=/' || projects.directory,
            'msbuildprojectextension=' || regexp_extract(projects.file_name, '\.[^.]+$'),
            'msbuildprojectname=' || parse_filename(projects.file_name, true)
        ], chr(31)) as properties
    from projects
),

first_pass as (
    {{ evaluate_properties('first_pass', 'starts') }}
),

evaluated as (
    select
        file_id,
        properties,
        nullif(regexp_extract({{ msbuild_property('targetframeworks') }}, '[^;\s]+'), '')
            as framework
    from first_pass
    where steps_left = 0
),

-- A project with several frameworks is evaluated again for each. The first one stands for all.
restarts as (
    select
        starts.file_id,
        starts.steps_left,
        {{ property_entry("'targetframework'", 'evaluated.framework') }}
        || starts.properties as properties
    from starts
    inner join evaluated on starts.file_id = evaluated.file_id
    where evaluated.framework is not null
),

second_pass as (
    {{ evaluate_properties('second_pass', 'restarts') }}
)

select file_id, properties from second_pass
where steps_left = 0

union all

select file_id, properties from evaluated
where framework is null
