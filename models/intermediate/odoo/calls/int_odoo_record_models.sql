with

records as (
    select * from {{ ref('stg_odoo_records') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

named as (
    select {{ odoo_xml_id('paths.module', 'records.xml_id') }} as full_id, records.model
    from records
    inner join paths on records.file_id = paths.file_id
)

select full_id as xml_id, min(model) as model
from named
group by full_id
having count(distinct model) = 1
