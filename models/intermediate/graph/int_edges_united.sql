select * from {{ ref('int_structure_edges') }}
union all by name
select * from {{ ref('int_code_edges') }}
union all by name
select * from {{ ref('int_resolution_edges') }}
union all by name
select * from {{ ref('int_documents_edges') }}
union all by name
select * from {{ ref('int_sql_edges') }}
union all by name
select * from {{ ref('int_packages_edges') }}
union all by name
select * from {{ ref('int_odoo_edges') }}
union all by name
select * from {{ ref('int_history_edges') }}
union all by name
select * from {{ ref('int_web_edges') }}
