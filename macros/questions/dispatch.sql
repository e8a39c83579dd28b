{#
    A walk from a change to the code that may run it keeps two things beside a node's `id`:

        by_dispatch   The node is only overridden by one that is affected, so the walk goes on to
                      its callers, and does not list it.
        class_id      The node is affected only for objects of this class, which has `heirs`
                      subclasses. That lasts while the callers pass on `self`.
#}

{% macro any_class() -%}
    '00000000-0000-0000-0000-000000000000'::uuid
{%- endmacro %}


{#
    The CTEs from `frontier`, the newest rows of a walk, to `steps`, with one row per link that can
    be taken from one of them. They need `walk_inputs`, and `links` with the walk's further links.

        columns   What the walk keeps of a step, from the row `walk` and its link in `links`.
        covered   Whether an earlier row at the same place, `seen`, says all that `steps` would.
        wanted    Whether the walk takes the step.
        goes_on   Whether a row of `frontier` needs its edges at all.
#}
{% macro next_steps(columns, covered, wanted='true', goes_on='true') -%}
    edges as (
        select src_id, dst_id, type
        from ({{ rows_at(ref('kb_edges'), 'dst_id', 'from frontier where ' ~ goes_on) }})
    ),

    -- Packing keeps the filter from being run on every edge of the graph.
    uses as materialized (
        select src_id, dst_id, lower(type) as via from ({{ as_hash_build_side('edges') }})
        where type in ({{ given_values('dependency_edges') }}, 'DEPENDS_ON')
    ),

    {{ receivers_of_uses() }},

    near_data as materialized (
        {{ rows_at('data', 'id', 'from frontier') }}
    ),

    near_links as materialized (
        select
            uses.dst_id as from_id, uses.src_id as to_id, uses.via,
            receivers.class_id, receivers.heirs,
            case
                when (uses.src_id, uses.dst_id) in (select (outer_id, id) from locals) then 'self'
                when receivers.class_id is not null then receivers.receiver
            end as receiver,
            -- What only names a view or a record does not run what that one names.
            uses.dst_id in (select near_data.id from near_data) and (
                uses.via = 'extends'
                or (uses.via = 'references' and uses.src_id not in (select views.id from views))
            ) as only_names
        from uses
        left join receivers on uses.src_id = receivers.src_id and uses.dst_id = receivers.dst_id
        union all by name
        {{ rows_at('links', 'from_id', 'from frontier') }}
    ),

    possible as materialized (
        select
            row_number() over () as step,
            (links.via not in ('declares', 'dispatch'))::integer as length,
            {{ columns }},
            walk.id,
            walk.by_dispatch,
            links.via,
            links.receiver,
            links.to_id,
            links.via = 'dispatch' or (links.via = 'declares' and walk.by_dispatch)
                as to_by_dispatch,
            links.via in ('dispatch', 'declares') or links.receiver in ('self', 'super')
                as keeps_object,
            -- The object is of both classes, and the one with fewer heirs says more.
            keeps_object and coalesce(
                links.heirs < walk.heirs, links.via = 'dispatch' and links.heirs is not null
            ) as is_narrower,
            case
                when is_narrower then links.class_id
                when keeps_object then walk.class_id
                else {{ any_class() }}
            end as to_class_id,
            case when is_narrower then links.heirs when keeps_object then walk.heirs end as to_heirs
        from frontier as walk
        inner join near_links as links on walk.id = links.from_id
        left join related on walk.class_id = related.class_id and links.class_id = related.other_id
        where
            (
                links.via = 'dispatch' or links.heirs is null or walk.heirs is null
                or related.class_id is not null
            )
            -- A test is linked to the very hooks that run for it.
            and not (walk.by_dispatch and links.via in (
                'uses', 'uses_fixture', 'extends', 'implements', 'overrides', 'imports'
            ))
            and ({{ wanted }})
    ),

    earlier as materialized (
        {{ rows_at('recurring.walk', 'id', 'select to_id as id from possible') }}
    ),

    -- This is no anti join, since DuckDB runs one with such a condition as a nested loop.
    repeated as (
        select steps.step
        from (
            select *, unnest([to_class_id, {{ any_class() }}]) as seen_class_id from possible
        ) as steps
        inner join earlier as seen on steps.to_id = seen.id and steps.seen_class_id = seen.class_id
        where
            (
                seen.by_dispatch = steps.to_by_dispatch
                -- The overridden method's own `super` leads away from the override.
                or (seen.by_dispatch and steps.by_dispatch and steps.receiver = 'super')
            )
            and {{ covered }}
    ),

    steps as materialized (
        select * from possible
        anti join repeated using (step)
    )
{%- endmacro %}
