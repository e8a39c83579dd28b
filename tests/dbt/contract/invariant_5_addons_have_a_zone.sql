{{ config(meta=path_by_path()) }}

with placed as (
    {{ placed_rows() }}
)

select * from placed
where addon_kind is null and regexp_matches(path, '^addons/(ipai|oca|odoo)/')
