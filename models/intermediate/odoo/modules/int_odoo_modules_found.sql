with

manifests as (
    select * from {{ ref('stg_odoo_manifests') }}
),

zones as (
    select * from {{ ref('int_paths_zoned') }}
),

-- A module among another's tests is on no addons path.
fixtures as (
    select inner_modules.file_id
    from manifests as inner_modules
    inner join manifests
        on
            inner_modules.repo = manifests.repo
            and starts_with(inner_modules.directory, ltrim(manifests.directory || '/tests/', '/'))
),

named as (
    select
        manifests.* exclude (directory, is_installable),
        manifests.directory as path,
        manifests.is_installable
        and manifests.file_id not in (select fixtures.file_id from fixtures) as is_installable,
        zones.edit_policy,
        coalesce(
            nullif(split_part(manifests.directory, '/', -1), ''),
            split_part(manifests.repo, '@', 1)
        ) as name
    from manifests
    inner join zones on manifests.repo = zones.repo and manifests.manifest_path = zones.path
    -- __manifest__.py sorts before __openerp__.py, and Odoo prefers it too.
    qualify
        row_number() over (
            partition by manifests.repo, manifests.directory order by manifests.manifest_path
        ) = 1
)

select
    * exclude (stated_series),
    {{ node_id('repo', "'OdooModule'", 'path', 'name') }} as module_id,
    -- Core modules state no series, so they take that of the modules around them.
    coalesce(
        stated_series,
        quantile_disc(stated_series, 0.5) over (partition by repo),
        quantile_disc(stated_series, 0.5) over ()
    ) as series,
    -- Odoo takes the first copy on its addons path, where shops put their own code first.
    row_number() over (
        partition by name
        order by
            is_installable desc,
            list_position(['editable', 'overlay_only', 'no_touch'], edit_policy) asc,
            len(string_split(path, '/')) asc,
            repo asc,
            path asc
    ) as copy_rank
from named
