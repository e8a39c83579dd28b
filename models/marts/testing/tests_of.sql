{{ config(materialized='table_function', parameters=['changed_ids', 'wide := false']) }}

with reached as materialized (
    select * from {{ ref('reaching') }}(changed_ids, wide := wide)
),

tests as materialized (
    select * from {{ ref('test_selectors') }}((select list(distinct reached.id) from reached))
),

-- A remote hook or an import leads to most of a suite, so it counts only where nothing else does.
ranked as materialized (
    select
        *,
        doubt > greatest({{ doubt('some') }}, min(doubt) over (partition by changed_id)) as is_spare
    from reached
    where id in (select tests.id from tests)
),

reasons as (
    select
        id,
        min(doubt) > {{ doubt('none') }} as is_widened,
        bool_and(is_spare) as is_spare,
        min(struct_pack(doubt, depth, nearest, reason)) as cause,
        list_sort(list(distinct changed_id)) as reaches
    from ranked
    where not ranked.is_spare or (wide and doubt = {{ doubt('remote') }})
    group by id
)

select
    tests.id,
    tests.repo,
    tests.path,
    tests.line,
    tests.name,
    tests.edit_policy,
    tests.runner,
    tests.folder,
    tests.selector,
    reasons.cause['depth'] as depth,
    reasons.is_widened,
    reasons.is_spare,
    (
        select bool_or(is_cut or (not wide and is_spare and doubt = {{ doubt('remote') }}))
        from ranked
    ) as is_partial,
    case
        when reasons.cause['depth'] = 0 then 'changed'
        when reasons.is_widened
            then 'may reach ' || reasons.cause['nearest'] || ', since ' || reasons.cause['reason']
        else 'reaches ' || reasons.cause['nearest']
    end as reason,
    reasons.reaches
from tests
inner join reasons on tests.id = reasons.id
order by reasons.cause['doubt'], depth, tests.repo, tests.path, tests.line, tests.selector
