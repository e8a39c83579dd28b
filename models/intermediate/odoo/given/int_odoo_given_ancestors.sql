with

model_classes as (
    select * from {{ ref('int_odoo_model_classes') }}
    where not is_delegated and class_definition_id is not null
),

-- A model whose classes are all absent is a recordset too.
models as (
    select model from model_classes
    union
    select comodel as model from {{ ref('int_odoo_comodels') }}
    union
    select model from {{ ref('int_odoo_recordsets') }}
)

select
    {{ odoo_model_key('model') }} as type_id,
    model as type_name,
    class_definition_id as ancestor_id,
    position
from model_classes

union all
select
    {{ odoo_model_key('model') }} as type_id,
    model as type_name,
    {{ library_key("'python'", "'OdooRecordset'") }} as ancestor_id,
    1000000 as position
from models
