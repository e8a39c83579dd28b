select * from {{ ref('int_odoo_locator_faults') }}
where rule != 'unchecked'
