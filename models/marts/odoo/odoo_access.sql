{{ config(materialized='table') }}

-- What an absent module gave the right, and no update changes, is not known.
select
    xml_id,
    subject as model,
    nullif(coalesce(group_xml_id, if(is_original, '', '?')), '') as group_xml_id,
    {% for operation in odoo_operations() %}
        coalesce(perm_{{ operation }}, if(is_original, false, null)) as perm_{{ operation }},
    {% endfor %}
    subject_xml_id as model_xml_id,
    updated_by,
    repo,
    module,
    path,
    line_start as line,
    node_id
from {{ ref('int_odoo_records_merged') }} as records
where records.model = 'ir.model.access' and is_in_database and is_active is not false
order by subject, xml_id
