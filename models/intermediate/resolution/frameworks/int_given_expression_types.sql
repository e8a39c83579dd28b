select expression_id, {{ odoo_model_key('model') }} as type_id
from {{ ref('int_odoo_recordsets') }}
