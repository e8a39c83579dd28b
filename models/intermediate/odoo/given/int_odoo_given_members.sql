select
    {{ odoo_model_key('model') }} as owner_id,
    name,
    definition_id as entity_id,
    position::integer as position
from {{ ref('int_odoo_model_members') }}
where is_delegated and definition_id is not null
