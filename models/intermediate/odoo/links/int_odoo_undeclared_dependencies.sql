with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

extensions as (
    select
        module_id,
        path,
        line_start as line,
        unnest(list_distinct(inherit || delegates)) as extended
    from classes
    where is_imported
),

provided as (
    select
        extensions.*,
        list(classes.module_id order by classes.load_rank) as provider_ids
    from extensions
    inner join classes
        on extensions.extended = classes.model and classes.is_definer and classes.is_imported
    group by all
    union all by name
    select
        views.module_id,
        views.path,
        views.line_start as line,
        views.inherit_id as extended,
        [parents.module_id] as provider_ids
    from views
    inner join views as parents on views.parent_id = parents.view_id
),

visible as (
    select module_id, unnest(visible_ids) as visible_id from modules
),

-- What an absent module, or one with a broken manifest, depends on is not known.
unknowns as (
    select
        visible.module_id,
        list(visible.visible_id) as unknown_ids
    from visible
    left join modules on visible.visible_id = modules.module_id
    where modules.is_whole is not true
    group by visible.module_id
)

select
    modules.repo,
    modules.name as module,
    provided.path,
    provided.line,
    provided.extended,
    providers.name as provider,
    list_has_any(coverage.companion_ids, provided.provider_ids) as is_installed_unasked
from provided
inner join modules on provided.module_id = modules.module_id
inner join modules as providers on provided.provider_ids[1] = providers.module_id
inner join {{ ref('int_odoo_coverage') }} as coverage on provided.module_id = coverage.module_id
left join unknowns on provided.module_id = unknowns.module_id
where
    modules.is_installable
    and modules.is_whole
    and providers.name != 'base'
    and not list_has_any(modules.visible_ids, provided.provider_ids)
    -- An unknown may lead to the provider, unless the provider itself builds on it or is the
    -- shop's own code, which nothing from outside depends on.
    and (
        providers.edit_policy = 'editable'
        or list_has_all(providers.visible_ids, coalesce(unknowns.unknown_ids, []))
    )
