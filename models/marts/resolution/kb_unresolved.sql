{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_files') }}
),

united as (
    select * from {{ ref('int_references_unresolved') }}
    union all by name
    select file_id, src_id, line, name, type, reason from {{ ref('int_base_references') }}
    where dst_id is null
    union all by name
    select file_id, line, name, 'IMPORTS' as type, outcome as reason
    from {{ ref('int_imports_resolved') }}
    where outcome = 'unknown' or (outcome = 'external' and not is_module_only)
),

unresolved as (
    select distinct * from united
)

select
    files.repo,
    files.path,
    unresolved.line,
    coalesce(unresolved.src_id, files.node_id) as node_id,
    unresolved.name,
    unresolved.type,
    unresolved.reason
from unresolved
inner join files on unresolved.file_id = files.file_id
union all by name
select * from {{ ref('int_links_unresolved') }}
union all by name
select * from {{ ref('int_sql_unresolved') }}
union all by name
select * from {{ ref('int_odoo_unresolved') }}
order by all
