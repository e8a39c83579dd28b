select expression_id, target_id, bound_id from {{ ref('int_odoo_bindings') }}
