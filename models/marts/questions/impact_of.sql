{{ config(materialized='table_function', parameters=[
    'changed_ids', 'max_depth := null', "removed := '[]'", 'signature_ids := null'
]) }}

with recursive changed as materialized (
    select
        id,
        short_name,
        signature_ids is null or id in (select unnest(signature_ids::uuid[])) as has_new_signature
    from {{ ref('kb_nodes') }}
    where id in (select unnest(changed_ids::uuid[]))
),

{{ walk_inputs() }},

-- An override must fit the signature of every method above it.
overrides (from_id, to_id) as (
    select null::uuid as from_id, id as to_id from changed
    where has_new_signature
    union
    select edges.dst_id, edges.src_id
    from overrides
    inner join structure as edges on overrides.to_id = edges.dst_id and edges.type = 'OVERRIDES'
),

links as materialized (
    select * from implied_links
    union all by name
    select *, 'overrides' as via from overrides
    union all by name
    -- A file's importers feel a change of the whole file, and not each one inside it.
    select dst_id as from_id, src_id as to_id, 'imports' as via
    from {{ ref('kb_edges') }}
    where type = 'IMPORTS' and dst_id in (select changed.id from changed)
),

importers as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', "select to_id as id from links where via = 'imports'") }}
),

-- A change can also hide a name, or stop exporting it, and then no edge is left to follow.
broken as (
    select node_id as id, 'no longer finds ' || failed_at as via
    from {{ ref('kb_unresolved') }}
    where
        (
            failed_at in (select changed.short_name from changed)
            -- A link can lead to a heading that its document has lost.
            and (reason = 'missing' or contains(name, '#'))
        )
        or (
            (reason = 'missing' or (reason = 'unknown' and failed_at = name and sought_in is null))
            and (repo, path) in (
                select (importers.repo, importers.path)
                from importers
            )
        )
),

starts as (
    select id, 0 as depth, 'changed' as via, has_new_signature as may_break from changed
    union all
    select id, 1 as depth, via, true as may_break from {{ ref('left_dangling') }}(removed)
    where removed != '[]'
    union all
    select id, 1 as depth, via, true as may_break from broken
),

walk (
    id, by_dispatch, class_id, may_break, heirs, depth, via, through_id
) {{ using_key('id, by_dispatch, class_id, may_break') }} as (
    select
        id, false as by_dispatch, {{ any_class() }} as class_id, may_break, null::bigint as heirs,
        min(depth), arg_min(via, (depth, via)), null::uuid as through_id
    from starts
    group by id, may_break
    union all
    (
        with frontier as materialized (
            select * from walk
        ),

        {{ next_steps(
            columns="
                walk.depth,
                walk.may_break and (walk.depth = 0 or links.via in ('declares', 'overrides'))
                    as breaks
            ",
            wanted="
                links.only_names is not true
                and (max_depth is null or walk.depth < max_depth or links.via = 'declares')
            ",
            goes_on="max_depth is null or depth < max_depth",
            covered="steps.breaks <= seen.may_break",
        ) }}

        select
            steps.to_id,
            steps.to_by_dispatch,
            steps.to_class_id,
            steps.breaks,
            min(steps.to_heirs),
            min(steps.depth + steps.length),
            arg_min(
                steps.via || if(steps.by_dispatch and not steps.to_by_dispatch, ' by dispatch', ''),
                (steps.depth, steps.by_dispatch, steps.id, steps.via)
            ),
            arg_min(steps.id, (steps.depth, steps.by_dispatch, steps.id))
        from steps
        group by steps.to_id, steps.to_by_dispatch, steps.to_class_id, steps.breaks
    )
),

reached as materialized (
    select id, depth, via, through_id, bool_or(may_break) over (partition by id) as may_break
    from walk
    where not by_dispatch
    qualify
        row_number() over (partition by id order by depth, via = 'declares', via, through_id) = 1
),

shown as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', 'select unnest([id, through_id]) as id from reached') }}
)

select
    reached.depth,
    {{ answer_columns('nodes') }},
    coalesce((nodes.attrs -> 'test')::boolean, false) as is_test,
    reached.via,
    {{ answer_name('causes') }} as through,
    causes.id as through_id,
    reached.may_break
from reached
inner join shown as nodes on reached.id = nodes.id
left join reached as twins on reached.through_id = twins.id and twins.via = 'declares'
left join shown as causes on coalesce(twins.through_id, reached.through_id) = causes.id
-- A field and the attribute that declares it are one thing, listed as it was reached.
where reached.depth > 0 and reached.via != 'declares'
order by reached.depth, is_test, nodes.repo, nodes.path, nodes.line_start, nodes.name
