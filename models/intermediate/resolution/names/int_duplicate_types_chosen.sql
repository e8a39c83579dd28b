{{ config(materialized='table', meta={'only_with': ['int_duplicate_types']}) }}

with roots as (
    select * from {{ ref('int_source_roots') }}
),

seen as (
    {{ given_rows('files_seen') }}
),

duplicates as (
    select types.*, roots.* exclude (file_id)
    from {{ ref('int_duplicate_types') }} as types
    inner join roots on types.file_id = roots.file_id
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

-- A call to an extension method means its class too, without naming it.
extension_classes as (
    select distinct functions.name as function_name, duplicates.name
    from definitions as functions
    inner join duplicates on functions.parent_id = duplicates.entity_id
    where functions.is_extension
),

used_names as (
    select file_id as user_id, name from (
        select file_id, unnest(names) as name from {{ ref('stg_code_paths') }}
        where file_id in (select roots.file_id from roots)
    ) as written
    where name in (select duplicates.name from duplicates)
    union
    select calls.file_id, extension_classes.name
    from {{ ref('stg_code_calls') }} as calls
    inner join extension_classes on calls.name = extension_classes.function_name
),

-- To pair each file with each duplicate would take quadratic time. So a type is listed under a key
-- for each place that it can be seen from, and a file tries its own keys, the nearest first.
candidates as (
    select *, unnest({{ proximity_keys('project_set') }}) as key from duplicates
    union all
    -- A file in no project looks among the types of all projects.
    select *, unnest({{ proximity_keys('null::ubigint') }}) as key from duplicates
    union all
    -- Where files include each other, a type that a file includes comes right after its own.
    select duplicates.*, hash('seen', seen.file_id) as key
    from duplicates
    inner join seen on duplicates.file_id = seen.seen_file_id
    semi join used_names on seen.file_id = used_names.user_id and duplicates.name = used_names.name
    union all
    -- A type in no project is the last resort of every file.
    select *, hash('no project') as key from duplicates
    where project_set is null
    union all
    select duplicates.*, hash('dependency', visible.viewer_set) as key
    from duplicates
    inner join {{ ref('int_project_sets_visible') }} as visible
        on duplicates.project_set = visible.visible_set
),

-- Two types under one key are equally near.
best_candidates as (
    select
        container_id,
        name,
        key,
        if(count(distinct entity_id) = 1, min(entity_id), {{ ambiguous_id() }}) as entity_id
    from (
        select * from candidates
        qualify rank() over (partition by container_id, name, key order by preference) = 1
    ) as preferred
    group by all
),

lookups as (
    select
        file_id,
        name,
        [hash('file', file_id), hash('seen', file_id)]
        || {{ proximity_keys('project_set') }}
        || [hash('dependency', project_set), hash('no project')] as keys
    from used_names
    inner join roots on used_names.user_id = roots.file_id
)

select
    places.file_id,
    best_candidates.container_id,
    places.name,
    arg_min(best_candidates.entity_id, places.distance) as entity_id
from (
    select file_id, name, unnest(keys) as key, generate_subscripts(keys, 1) as distance from lookups
) as places
inner join best_candidates
    on places.name = best_candidates.name and places.key = best_candidates.key
group by all
