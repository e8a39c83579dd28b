select xml_id, min(model) as model
from {{ ref('int_odoo_records') }}
where not is_deletion
group by xml_id
having count(distinct model) = 1
