with definitions as (
    select * from {{ ref('int_definitions') }}
    where is_extension or role in ('file', 'namespace', 'type')
),

included as (
    select * from {{ ref('int_containers_included') }}
),

-- Only extension methods need this, so the languages that have none are left out.
around as (
    select distinct
        file_id,
        unnest([definition_id, entity_id]) as container_id
    from definitions
    where role in ('file', 'namespace', 'type') and family in (
        select extensions.family from definitions as extensions
        where extensions.is_extension
    )
)

select * from around
union
select around.file_id, included.included_id as container_id
from around
inner join included on around.container_id = included.container_id
