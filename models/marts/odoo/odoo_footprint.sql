with

nodes as (
    select * from {{ ref('kb_nodes') }}
    where module is not null and path is not null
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
),

-- A module counts whole in its own zone, with the libraries that it bundles.
modules as (
    select
        repo,
        module,
        arg_min(edit_policy, path) as edit_policy,
        first(addon_kind order by path) as addon_kind
    from nodes
    where type = 'OdooModule'
    group by repo, module
),

zoned as (
    select
        marked.* exclude (addon_kind, edit_policy),
        if(marked.type = 'Asset', modules.addon_kind, marked.addon_kind) as addon_kind,
        if(marked.type = 'Asset', modules.edit_policy, marked.edit_policy) as edit_policy
    from marked
    inner join modules on marked.repo = modules.repo and marked.module = modules.module
    where marked.type in ('OdooModule', 'Model', 'View', 'Controller', 'Asset') or marked.member_kind is not null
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
from zoned
group by repo, addon_kind, edit_policy
order by repo, edit_policy, addon_kind
