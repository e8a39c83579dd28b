with entities as (
    select * from {{ ref('int_entities') }}
),

mentions as (
    select * from {{ ref('stg_code_mentions') }}
),

found as (
    select distinct expression_id, owner_id, target_id, position
    from {{ ref('int_values_round_4') }}
    where target_id is not null and expression_id in (select mentions.expression_id from mentions)
),

offered as materialized (
    select
        found.*,
        entities.role,
        entities.is_conditional,
        entities.is_symbol,
        entities.spaces & {{ accessor_spaces() }} > 0 as is_accessor,
        hash(found.expression_id, found.owner_id, entities.role) as rivalry
    from found
    left join entities on found.target_id = entities.entity_id
),

rivalries as (
    select
        rivalry,
        count(*) as size,
        min(position) as position,
        coalesce(
            min(position) filter (where is_accessor) = min(position) filter (where is_symbol), false
        ) as is_accessor_nearest
    from offered
    group by rivalry
)

select
    offered.expression_id,
    offered.target_id,
    -- Where a name is not called, nothing tells its overloads apart.
    rivalries.size > 1 and offered.role != 'value' and not offered.is_conditional as is_ambiguous
from offered
inner join rivalries on offered.rivalry = rivalries.rivalry
where
    if(
        offered.role = 'value',
        -- A setter or a deleter takes the place of its getter, unless a nearer member hides both.
        offered.is_accessor = rivalries.is_accessor_nearest,
        offered.position = rivalries.position
    )
