{{ config(meta=path_by_path()) }}

with placed as (
    {{ placed_rows() }}
)

select * from placed
where contains(path, '\') or regexp_matches(path, '(^|/)\.{0,2}(/|$)')
