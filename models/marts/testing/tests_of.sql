{{ config(materialized='table_function', parameters=['changed_ids']) }}

with reached as materialized (
    select id, min(depth) as depth, list(distinct changed_id order by changed_id) as reaches,
        arg_min(reason, (depth, reason)) as reason
    from {{ ref('reaching') }}(changed_ids)
    group by id
)

select
    tests.id,
    tests.repo,
    tests.path,
    tests.line,
    tests.name,
    tests.runner,
    tests.folder,
    tests.selector,
    reached.depth,
    reached.reason,
    reached.reaches
from {{ ref('test_selectors') }}((select list(reached.id) from reached)) as tests
inner join reached on tests.id = reached.id
order by reached.depth, tests.repo, tests.path, tests.line, tests.selector
