with

manifests as (
    select * from {{ ref('stg_odoo_manifests') }}
),

releases as (
    select * from {{ ref('stg_odoo_releases') }}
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
),

-- The server's series is that of Odoo's own source, or else the one that most modules are for.
server as (
    select
        coalesce(
            (select max(releases.series) from releases),
            mode(stated_series order by stated_series desc) filter (is_installable)
        ) as server_series
    from named
),

judged as (
    select
        *,
        -- From 17 on, Odoo refuses a version of four parts or more that starts with another series.
        coalesce(
            server_series >= 17
            and regexp_matches(version, '^[^.]+(\.\d+){3}')
            and stated_series is distinct from server_series,
            false
        ) as is_for_other_series,
        is_installable and not is_for_other_series as is_accepted
    from named
    cross join server
)

select
    * exclude (stated_series),
    {{ node_id('repo', "'OdooModule'", 'path', 'name') }} as module_id,
    -- Core modules state no series.
    coalesce(stated_series, server_series) as series,
    -- Odoo takes the first copy on its addons path, where shops put their own code first.
    row_number() over (
        partition by name
        order by
            is_accepted desc,
            is_installable desc,
            list_position(['editable', 'overlay_only', 'no_touch'], edit_policy) asc,
            len(string_split(path, '/')) asc,
            repo asc,
            path asc
    ) as copy_rank
from judged
