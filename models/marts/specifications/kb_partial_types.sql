{{ config(materialized='table', meta={
    'only_with': ['csharp'],
    'reach': {
        'kb_nodes': whole_if("language = 'csharp' or type = 'Project'"),
        'kb_edges': whole_if("src_id in (select id from kb_nodes where type = 'Project')"),
    },
}) }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
),

-- The same name in another assembly is another type.
projects as (
    select
        files.repo,
        files.path,
        min(edges.src_id) as project_id
    from {{ ref('kb_edges') }} as edges
    inner join nodes as files on edges.dst_id = files.id and files.type = 'File'
    inner join nodes as holders on edges.src_id = holders.id and holders.type = 'Project'
    where edges.type = 'CONTAINS'
    group by files.repo, files.path
)

select
    nodes.id as part_id,
    first_value(nodes.id) over (
        partition by nodes.repo, projects.project_id, nodes.full_name
        order by nodes.path, nodes.line_start, nodes.name
    ) as type_id
from nodes
left join projects on nodes.repo = projects.repo and nodes.path = projects.path
where
    nodes.language = 'csharp'
    and nodes.kind in ('class', 'struct', 'interface', 'record')
    and list_contains((nodes.attrs -> 'modifiers')::varchar[], 'partial')
