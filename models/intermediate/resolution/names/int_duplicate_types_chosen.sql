{{ config(materialized='table') }}

with roots as (
    select * from {{ ref('int_source_roots') }}
),

twins as (
    select twins.*, roots.* exclude (file_id)
    from {{ ref('int_duplicate_types') }} as twins
    inner join roots on twins.file_id = roots.file_id
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

-- A call to an extension method means its class too, without naming it.
extension_holders as (
    select distinct functions.name as function_name, twins.name
    from definitions as functions
    inner join twins on functions.parent_id = twins.entity_id
    where functions.is_extension
),

used_names as (
    select file_id as user_id, name from (
        select file_id, unnest(names) as name from {{ ref('stg_code_paths') }}
        where file_id in (select roots.file_id from roots)
    ) as written
    where name in (select twins.name from twins)
    union
    select calls.file_id, extension_holders.name
    from {{ ref('stg_code_calls') }} as calls
    inner join extension_holders on calls.name = extension_holders.function_name
),

-- Files and twins meet under shared keys. To pair each with each would grow with the square.
offers as (
    select *, unnest({{ proximity_keys('project_set') }}) as key from twins
    union all
    select *, unnest({{ proximity_keys('null::ubigint') }}) as key from twins
    union all
    select *, hash('loose') as key from twins
    where project_set is null
    union all
    select twins.*, hash('dependency', visible.viewer_set) as key
    from twins
    inner join {{ ref('int_project_sets_visible') }} as visible
        on twins.project_set = visible.visible_set
),

best_offers as (
    select
        container_id,
        name,
        key,
        if(count(distinct entity_id) = 1, min(entity_id), {{ ambiguous_id() }}) as entity_id
    from (
        select * from offers
        qualify rank() over (partition by container_id, name, key order by preference) = 1
    ) as preferred
    group by all
),

sought as (
    select
        file_id,
        name,
        {{ proximity_keys('project_set') }}
        || [hash('dependency', project_set), hash('loose')] as keys
    from used_names
    inner join roots on used_names.user_id = roots.file_id
)

select
    places.file_id,
    best_offers.container_id,
    places.name,
    arg_min(best_offers.entity_id, places.distance) as entity_id
from (
    select file_id, name, unnest(keys) as key, generate_subscripts(keys, 1) as distance from sought
) as places
inner join best_offers on places.name = best_offers.name and places.key = best_offers.key
group by all
