with

fields as (
    select * from {{ ref('int_odoo_members') }}
    where is_field and definition_id is not null
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
)

-- Read from a record, a field gives its value, and not the object that declares it.
select
    fields.definition_id,
    case
        when comodels.comodel is not null then {{ odoo_model_key('comodels.comodel') }}
        when fields.field_type in ('char', 'text', 'html', 'selection')
            then {{ library_key("'python'", "'str'") }}
        else {{ library_key("'python'", "'object'") }}
    end as type_id
from fields
left join comodels on fields.model = comodels.model and fields.name = comodels.name
