{{ config(materialized='table_function', parameters=['changed_ids', 'wide := false']) }}

{%- set remote_distance = 4 %}
{%- set most_rows = 5000 %}

with recursive changed as materialized (
    select id, name, (row_number() over (order by id) - 1)::integer as bit
    from {{ ref('kb_nodes') }}
    where id in (select unnest(changed_ids::uuid[]))
),

{{ walk_inputs() }},

links as materialized (
    select * from implied_links
    union all by name
    select * from {{ ref('test_links') }}(changed_ids)
),

test_code as materialized (
    select id from {{ ref('kb_nodes') }}
    where type = 'Symbol' and (attrs ->> 'test') is not null
),

-- `origins` has a bit for each changed node, so one walk serves them all. A row is taken up again
-- when it gains a bit. `distance` is the depth as far as it matters for the doubt.
walk (
    id, by_dispatch, class_id, doubt, distance, origins, heirs, cause, is_test
) {{ using_key('id, by_dispatch, class_id, doubt, distance') }} as (
    select
        id,
        false as by_dispatch,
        {{ any_class() }} as class_id,
        {{ doubt('none') }} as doubt,
        0 as distance,
        set_bit(bitstring('0', (count(*) over ())::integer), bit, 1) as origins,
        null::bigint as heirs,
        struct_pack(depth := 0, nearest := name, reason := '') as cause,
        id in (select test_code.id from test_code) as is_test
    from changed
    union all
    (
        with tallies as (
            select
                doubt,
                sum(count(*)) over (order by doubt) as size,
                bit_or(origins) filter (is_test) as found,
                bit_or(found) over (order by doubt) as tested,
                bit_or(found) filter (doubt <= {{ doubt('some') }}) over () as tested_near
            from recurring.walk
            group by doubt
        ),

        -- In a large program nearly everything calls everything else at some remove. So a walk that
        -- has grown large ends far from a change that has a test. Test code is followed to its end.
        frontier as materialized (
            select walk.*
            from walk
            inner join tallies on walk.doubt = tallies.doubt
            where
                wide or tallies.size < {{ most_rows }}
                or coalesce((walk.origins | tallies.tested) != tallies.tested, true)
                or if(
                    walk.doubt <= {{ doubt('some') }},
                    walk.is_test or walk.distance < {{ remote_distance }},
                    walk.is_test
                    and coalesce((walk.origins | tested_near) != tested_near, true)
                )
        ),

        {{ next_steps(
            columns="
                walk.origins,
                walk.cause,
                least(walk.distance + length, " ~ remote_distance ~ ") as to_distance,
                greatest(walk.doubt, links.doubt, if(
                    links.only_names
                    or (links.is_model and walk.doubt > " ~ doubt('none') ~ ")
                    or (links.is_hook and walk.distance = " ~ remote_distance ~ "),
                    " ~ doubt('remote') ~ ",
                    null
                )) as to_doubt,
                if(
                    to_doubt > walk.doubt,
                    coalesce(
                        if(links.only_names, 'code names a view or a record', links.reason),
                        walk.cause.reason
                    ),
                    walk.cause.reason
                ) as reason
            ",
            covered="
                steps.to_doubt >= seen.doubt
                and steps.to_distance >= seen.distance
                and (steps.origins | seen.origins) = seen.origins
            ",
        ) }},

        tests as materialized (
            {{ rows_at('test_code', 'id', 'select to_id as id from steps') }}
        )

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
            ))),
            not steps.to_by_dispatch and bool_or(tests.id is not null)
        from steps
        left join tests on steps.to_id = tests.id
        left join earlier as seen
            on
                steps.to_id = seen.id
                and steps.to_by_dispatch = seen.by_dispatch
                and steps.to_class_id = seen.class_id
                and steps.to_doubt = seen.doubt
                and steps.to_distance = seen.distance
        group by
            steps.to_id, steps.to_by_dispatch, steps.to_class_id, steps.to_doubt, steps.to_distance
    )
),

reached as (
    select id, doubt, bit_or(origins) as origins, min(cause) as cause
    from walk
    where is_test
    group by id, doubt
)

select
    reached.id,
    changed.id as changed_id,
    reached.doubt,
    reached.cause['depth'] as depth,
    reached.cause['nearest'] as nearest,
    reached.cause['reason'] as reason,
    not wide and (
        select count(*) >= {{ most_rows }} from walk
        where walk.doubt <= {{ doubt('some') }}
    ) as is_cut
from reached
inner join changed on get_bit(reached.origins, changed.bit) = 1
