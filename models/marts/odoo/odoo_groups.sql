{{ config(materialized='table') }}

with

records as (
    select * from {{ ref('int_odoo_records_merged') }}
    where model = 'res.groups' and is_in_database and xml_id is not null
),

links as (
    select * from {{ ref('int_odoo_group_links') }}
    where holder_model = 'res.groups' and contains(holder, '.')
)

-- A group of an absent module may be known only from the `implied_by_ids` of another.
select
    coalesce(records.xml_id, links.holder) as xml_id,
    coalesce(links.group_xml_ids, []) as implied_xml_ids,
    records.title,
    coalesce(records.updated_by, []) as updated_by,
    records.repo,
    records.module,
    records.path,
    records.line_start as line,
    records.node_id
from records
full join links on records.xml_id = links.holder
order by xml_id
