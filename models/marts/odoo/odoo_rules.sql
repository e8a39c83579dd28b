{{ config(materialized='table') }}

select
    rules.xml_id,
    rules.subject as model,
    -- An absent module may have given the rule groups.
    coalesce(links.group_xml_ids, []) || if(rules.is_original, [], ['?']) as group_xml_ids,
    nullif(rules.domain, '') as domain,
    {% for operation in odoo_operations() %}
        coalesce(rules.perm_{{ operation }}, if(rules.is_original, true, null))
            as perm_{{ operation }},
    {% endfor %}
    rules.subject_xml_id as model_xml_id,
    rules.updated_by,
    rules.repo,
    rules.module,
    rules.path,
    rules.line_start as line,
    rules.node_id
from {{ ref('int_odoo_records_merged') }} as rules
left join {{ ref('int_odoo_group_links') }} as links
    on coalesce(rules.xml_id, rules.record_key::varchar) = links.holder
where rules.model = 'ir.rule' and rules.is_in_database and rules.is_active is not false
order by rules.subject, rules.xml_id
