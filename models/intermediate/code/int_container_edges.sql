{{ config(materialized='table') }}

with containers as (
    select distinct
        repo,
        type,
        full_name,
        path,
        node_id,
        regexp_extract(full_name, '^(.*?)(\.|::|/)[^./:]*$', 1) as outer_name
    from {{ ref('int_code_containers') }}
),

-- Packages of one name may lie in several folders, so the nearest is taken.
nestings as (
    select
        nested.repo,
        arg_max(around.node_id, (length(around.path), around.path)) as src_id,
        nested.node_id as dst_id
    from containers as nested
    inner join containers as around
        on
            nested.repo = around.repo
            and nested.type = around.type
            and nested.outer_name = around.full_name
    where around.path is null or starts_with(nested.path, {{ parent_path('around.path') }})
    group by nested.repo, nested.node_id
)

select *, 'CONTAINS' as type from nestings
