select definition_id, {{ odoo_model_key('model') }} as type_id
from {{ ref('int_odoo_classes') }}
where definition_id is not null
