with

roots as (
    select * from {{ ref('int_odoo_zone_roots_found') }}
),

manifests as (
    select * from {{ ref('stg_odoo_manifests') }}
),

module_kinds as (
    select {{ nearest_zone_root('roots') }} as addon_kind
    from manifests
    left join roots
        on manifests.repo = roots.repo and {{ is_within('manifests.manifest_path', 'roots.path') }}
    group by manifests.file_id
),

-- A repository of Odoo or of the OCA is protected only from modules that build on it. With none
-- in the graph, it is what is being worked on.
protected as (
    select unnest(['core', 'oca']) as addon_kind from module_kinds
    where module_kinds.addon_kind is null
    union
    select 'core' as addon_kind from module_kinds
    where module_kinds.addon_kind = 'oca'
)

select distinct repo, path, addon_kind
from roots
where not is_repository_itself or addon_kind in (select protected.addon_kind from protected)
