with

manifests as (
    select
        *,
        {{ parent_path('directory') }} as folder,
        lower(split_part(repo, '@', 1)) as repo_name
    from {{ ref('stg_odoo_manifests') }}
),

clones as (
    select * from {{ ref('stg_clones') }}
),

-- Odoo's own tree is known by its launcher. What else lies beside that is the shop's.
trees as (
    select repo, directory, ltrim(directory || '/', '/') as prefix from {{ ref('stg_files') }}
    where name = 'odoo-bin'
),

-- A fork has another origin, but its modules still name it as their repository.
ocas_repositories as (
    select repo from clones
    where path = '' and lower(origin_owner) = 'oca'
    union
    select repo from manifests
    where
        publisher = 'oca'
        and folder = ''
        and (directory = '' or regexp_replace(repo_name, '^oca-', '') = oca_repository)
),

odoos_repositories as (
    select repo from clones
    where
        path = ''
        and origin_owner is not null
        and lower(split_part(repo, '@', 1)) in ('odoo', 'ocb', 'enterprise')
),

found as (
    select
        repo,
        prefix || unnest(['odoo-bin', 'odoo', 'addons', 'debian', 'doc', 'setup', 'setup.py'])
            as path,
        'core' as addon_kind,
        directory != '' as is_nested
    from trees

    union all
    select repo, folder as path, 'core' as addon_kind, folder != '' as is_nested
    from manifests
    where
        regexp_full_match(
            if(folder = '', repo_name, lower({{ base_name('folder') }})),
            '(odoo[-_]?)?enterprise([-_]?(addons|[\d.]+))?'
        )

    union all
    select repo, '' as path, 'oca' as addon_kind, false as is_nested
    from ocas_repositories

    union all
    select repo, path, 'oca' as addon_kind, true as is_nested
    from clones
    where path != '' and lower(origin_owner) = 'oca'

    union all
    select repo, directory as path, publisher as addon_kind, false as is_nested
    from manifests
    where publisher is not null

    -- None of Odoo's own modules states a series, so one that does is a shop's.
    union all
    select manifests.repo, manifests.directory as path, null as addon_kind, false as is_nested
    from manifests
    inner join trees
        on
            manifests.repo = trees.repo
            and manifests.folder in (trees.prefix || 'addons', trees.prefix || 'odoo/addons')
    where manifests.publisher is null and manifests.stated_series is not null
)

select distinct
    repo,
    path,
    addon_kind,
    not is_nested and case addon_kind
        when 'oca' then repo in (select ocas_repositories.repo from ocas_repositories)
        when 'core' then repo in (select odoos_repositories.repo from odoos_repositories)
        else false
    end as is_repository_itself
from found
