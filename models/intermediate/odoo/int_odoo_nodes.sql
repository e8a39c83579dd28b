{{ config(materialized='table') }}

select * from {{ ref('int_odoo_module_nodes') }}
union all by name
select * from {{ ref('int_odoo_orm_nodes') }}
union all by name
select * from {{ ref('int_odoo_client_nodes') }}
