select
    files.file_id,
    files.repo,
    files.path as manifest_path,
    files.directory,
    manifests.title,
    manifests.version,
    manifests.author,
    manifests.category,
    manifests.summary,
    manifests.license,
    coalesce(manifests.depends, []) as depends,
    coalesce(manifests.data, []) as data,
    coalesce(manifests.demo, []) as demo,
    manifests.sequence,
    coalesce(manifests.is_installable, true) as is_installable,
    coalesce(manifests.is_application, false) as is_application,
    coalesce(manifests.is_whole, false) as is_whole,
    manifests.series as stated_series,
    manifests.publisher,
    manifests.oca_repository,
    manifests.installed_with
from {{ ref('stg_files') }} as files
-- A manifest that could not be read at all still marks a module.
left join {{ source('odoo', 'odoo_manifests') }} as manifests on files.blob_key = manifests.blob_key
where files.name in ('__manifest__.py', '__openerp__.py')
