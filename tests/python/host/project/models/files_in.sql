{{ config(materialized='table_function', parameters=['folder'], access='public') }}

with kb_nodes as (select 'a CTE of the same name' as path)

select path from {{ ref('kb_nodes') }} where type = 'File' and starts_with(path, folder)
