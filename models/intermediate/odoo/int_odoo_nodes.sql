{{ config(materialized='table', meta={'id': 'id'}) }}

select * from {{ ref('int_odoo_module_nodes') }}
union all by name
select * from {{ ref('int_odoo_orm_nodes') }}
union all by name
select * from {{ ref('int_odoo_client_nodes') }}
union all by name
select * from {{ ref('int_odoo_record_nodes') }}
union all by name
select * from {{ ref('int_odoo_template_nodes') }}
