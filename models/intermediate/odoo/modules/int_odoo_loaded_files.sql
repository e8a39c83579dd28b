select file_id from {{ ref('int_odoo_python_files') }}
union
select file_id from {{ ref('int_odoo_assets') }}
where not regexp_matches(bundle, 'test|qunit')
