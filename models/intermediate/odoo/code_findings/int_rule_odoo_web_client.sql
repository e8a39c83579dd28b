{{ config(materialized='table') }}

with

offences as (
    -- Odoo passes over an extension of a template that it does not have.
    select
        file_id,
        line,
        'unknown_template' as rule,
        if(type = 'EXTENDS', 'warning', 'error') as severity,
        format('No module has the template `{}`. Correct the name, or add it.', name) as message
    from {{ ref('int_odoo_template_links') }}
    where
        reason = 'missing'
        and file_id in (select loaded.file_id from {{ ref('int_odoo_loaded_files') }} as loaded)

    union all
    select
        file_id,
        line,
        'private_method' as rule,
        'error' as severity,
        format(
            '`{}.{}` is private, so a client cannot call it. Call a public method.', model, name
        ) as message
    from {{ ref('int_odoo_mentions') }}
    where role = 'rpc' and is_required and starts_with(name, '_')

    union all
    select
        file_id,
        line,
        'missing_asset' as rule,
        'warning' as severity,
        format('The asset `{}` does not exist. Restore it, or remove the entry.', name) as message
    from {{ ref('int_odoo_unresolved_files') }}
    where reason = 'missing' and not is_data_file
)

select paths.repo, paths.path, offences.* exclude (file_id)
from offences
inner join {{ ref('int_odoo_paths') }} as paths on offences.file_id = paths.file_id
