with

nodes as (
    select * from {{ ref('kb_nodes') }}
    where path is not null
),

overriding as (
    select distinct src_id from {{ ref('kb_edges') }}
    where type = 'OVERRIDES'
),

members as (
    select * from {{ ref('odoo_members') }}
),

marked as (
    select
        nodes.*,
        members.kind as member_kind,
        overriding.src_id is not null as overrides,
        (nodes.attrs -> 'defines')::boolean as defines
    from nodes
    left join members on nodes.id = members.node_id
    left join overriding on nodes.id = overriding.src_id
    where
        nodes.type in ('OdooModule', 'Model', 'View', 'Controller', 'Asset')
        or members.kind is not null
)

select
    repo,
    addon_kind,
    edit_policy,
    count(*) filter (type = 'OdooModule') as modules,
    count(distinct full_name) filter (type = 'Model' and defines) as models_defined,
    count(distinct full_name) filter (type = 'Model' and not defines) as models_extended,
    count(*) filter (member_kind = 'field') as fields,
    count(*) filter (member_kind = 'field' and overrides) as fields_overriding,
    count(*) filter (member_kind = 'method') as methods,
    count(*) filter (member_kind = 'method' and overrides) as methods_overriding,
    count(*) filter (type = 'View') as views,
    count(*) filter (type = 'View' and json_exists(attrs, 'inherit_id')) as views_extending,
    count(*) filter (type = 'Controller') as controllers,
    count(*) filter (type = 'Asset') as assets
from marked
group by repo, addon_kind, edit_policy
order by repo, edit_policy, addon_kind
