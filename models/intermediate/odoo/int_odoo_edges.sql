{{ config(materialized='table') }}

select * from {{ ref('int_odoo_module_edges') }}
union all by name
select * from {{ ref('int_odoo_client_edges') }}
union all by name
select * from {{ ref('int_odoo_web_client_edges') }}
