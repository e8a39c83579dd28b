{{ config(severity='warn') }}

select
    path,
    line,
    module || ' ' || message as warning
from {{ ref('odoo_warnings') }}
where rule = 'not_loaded'
