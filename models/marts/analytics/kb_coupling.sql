{#- A node that has come or gone takes its edges along. -#}
{{ config(meta={'reach': {'kb_nodes': "
    select id from (
        select id from changed
        group by id, repo, module, path, type, attrs ->> 'test' having sum(change) != 0
    )
    group by id having count(*) > 1
"}}) }}

with units as (
    select
        id,
        repo,
        coalesce(module, nullif({{ parent_path('path') }}, ''), '.') as unit
    from {{ ref('kb_nodes') }}
    where
        path is not null
        and type in ('File', {{ given_values('passage_kinds') }}, {{ given_values('model_kinds') }})
        and (attrs ->> 'test') is null
),

links as (
    select * from {{ ref('kb_edges') }}
    where type in ('IMPORTS', 'CALLS', 'USES', 'EXTENDS', 'IMPLEMENTS', 'INHERITS_FROM')
),

pairs as (
    select
        sources.repo as src_repo,
        sources.unit as src_unit,
        targets.repo as dst_repo,
        targets.unit as dst_unit,
        count(*) as edges,
        count(*) filter (where links.type = 'IMPORTS') as imports,
        count(*) filter (where links.type = 'CALLS') as calls
    from links
    inner join units as sources on links.src_id = sources.id
    inner join units as targets on links.dst_id = targets.id
    where sources.repo != targets.repo or sources.unit != targets.unit
    group by sources.repo, sources.unit, targets.repo, targets.unit
)

select
    *,
    count(*) over (
        partition by list_sort([[src_repo, src_unit], [dst_repo, dst_unit]])
    ) = 2 as is_mutual
from pairs
