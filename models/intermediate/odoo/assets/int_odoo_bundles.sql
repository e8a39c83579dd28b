with

directives as (
    select * from {{ ref('int_odoo_asset_directives') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

named as (
    select
        repo,
        bundle,
        step
    from directives
    union all
    select
        repo,
        path as bundle,
        null as step
    from directives
    where directive = 'include'
),

-- Many modules add to a bundle, and it belongs to the one that its name starts with.
homed as (
    select
        named.bundle,
        modules.manifest_path as path,
        split_part(named.bundle, '.', 1) as module,
        coalesce(modules.repo, arg_min(named.repo, (named.step, named.repo))) as repo
    from named
    left join modules on split_part(named.bundle, '.', 1) = modules.name and modules.copy_rank = 1
    group by named.bundle, modules.repo, modules.manifest_path
)

select
    *,
    {{ node_id('repo', "'AssetBundle'", 'path', 'bundle') }} as bundle_id
from homed
