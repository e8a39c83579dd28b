with nodes as (
    select * from {{ ref('kb_nodes') }}
),

edges as (
    select * from {{ ref('kb_edges') }}
),

repositories as (
    select * from {{ ref('kb_repositories') }}
),

providers as (
    select
        edges.src_id as id,
        list(repositories.repo order by repositories.repo) as provided_by
    from edges
    inner join repositories on edges.dst_id = repositories.id
    where edges.type = 'RESOLVES_TO'
    group by edges.src_id
)

select
    packages.id,
    repositories.repo,
    packages.short_name as name,
    packages.full_name as package,
    edges.attrs ->> 'registry' as registry,
    edges.attrs ->> 'version' as version,
    (edges.attrs -> 'dev')::boolean as dev,
    (edges.attrs -> 'optional')::boolean as optional,
    coalesce(providers.provided_by, []) as provided_by,
    coalesce((edges.attrs -> 'versions')::varchar[], list_filter([version], lambda v: v != ''))
        as versions,
    (edges.attrs -> 'manifests')::varchar[] as manifests
from edges
inner join repositories on edges.src_id = repositories.id
inner join nodes as packages on edges.dst_id = packages.id and packages.type = 'Dependency'
left join providers on packages.id = providers.id
where edges.type = 'REQUIRES'
