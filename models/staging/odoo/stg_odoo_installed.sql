select distinct
    repo,
    name
from {{ source('odoo', 'odoo_installed') }}
