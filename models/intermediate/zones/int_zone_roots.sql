-- Odoo's own tree is known by its launcher.
select
    repo,
    directory as path,
    'core' as addon_kind
from {{ ref('stg_files') }}
where name = 'odoo-bin'

union all

select
    repo,
    path,
    'oca' as addon_kind
from {{ ref('stg_clones') }}
where lower(origin_owner) = 'oca'
