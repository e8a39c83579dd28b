{{ config(materialized='table_function', parameters=['changed_ids']) }}

{%- set remote_distance = 4 %}

with recursive related as materialized (
    select * from {{ ref('related_classes') }}()
),

links as materialized (
    select * from {{ ref('test_links') }}(changed_ids)
),

changed as materialized (
    select id, name, (row_number() over (order by id) - 1)::integer as bit
    from {{ ref('kb_nodes') }}
    where id in (select unnest(changed_ids::uuid[]))
),

-- `origins` has a bit for each changed node, so one walk serves them all. A row is taken up again
-- when it gains a bit. `distance` is the depth as far as it matters for the doubt.
walk (
    id, by_dispatch, class_id, doubt, distance, origins, heirs, cause
) {{ using_key('id, by_dispatch, class_id, doubt, distance') }} as (
    select
        id,
        false as by_dispatch,
        {{ any_class() }} as class_id,
        {{ doubt('none') }} as doubt,
        0 as distance,
        set_bit(bitstring('0', (count(*) over ())::integer), bit, 1) as origins,
        null::bigint as heirs,
        struct_pack(depth := 0, nearest := name, reason := '') as cause
    from changed
    union all
    select
        steps.to_id,
        steps.to_by_dispatch,
        steps.to_class_id,
        steps.to_doubt,
        steps.to_distance,
        bit_or(steps.origins | coalesce(seen.origins, steps.origins)),
        min(steps.to_heirs),
        min(coalesce(seen.cause, struct_pack(
            depth := steps.cause['depth'] + steps.length,
            nearest := steps.cause['nearest'],
            reason := steps.reason
        )))
    from ({{ next_steps("
        walk.origins,
        walk.cause,
        least(walk.distance + length, " ~ remote_distance ~ ") as to_distance,
        greatest(walk.doubt, if(
            links.is_hook and walk.distance = " ~ remote_distance ~ ", " ~ doubt('remote') ~ ", links.doubt
        )) as to_doubt,
        if(to_doubt > walk.doubt, links.reason, walk.cause.reason) as reason
    ") }}) as steps
    anti join recurring.walk as wider
        on
            steps.to_id = wider.id
            and {{ covers('wider', 'steps') }}
            and steps.to_doubt >= wider.doubt
            and steps.to_distance >= wider.distance
            and (steps.origins | wider.origins) = wider.origins
    left join recurring.walk as seen
        on
            steps.to_id = seen.id
            and steps.to_by_dispatch = seen.by_dispatch
            and steps.to_class_id = seen.class_id
            and steps.to_doubt = seen.doubt
            and steps.to_distance = seen.distance
    group by steps.to_id, steps.to_by_dispatch, steps.to_class_id, steps.to_doubt, steps.to_distance
),

reached as (
    select walk.id, walk.doubt, bit_or(walk.origins) as origins, min(walk.cause) as cause
    from walk
    inner join {{ ref('kb_nodes') }} as nodes on walk.id = nodes.id
    where not walk.by_dispatch and (nodes.attrs ->> 'test') is not null
    group by walk.id, walk.doubt
)

select
    reached.id,
    changed.id as changed_id,
    reached.doubt,
    reached.cause['depth'] as depth,
    reached.cause['nearest'] as nearest,
    reached.cause['reason'] as reason
from reached
inner join changed on get_bit(reached.origins, changed.bit) = 1
