{{ config(materialized='table') }}

with project_files as (
    select * from {{ ref('int_project_files') }}
    where registry in (select project_registry from {{ ref('language_families') }})
)

select
    file_id,
    list(project_id order by project_id) as project_ids,
    hash(list(project_id order by project_id)) as project_set
from project_files
group by file_id
