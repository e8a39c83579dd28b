{{ config(materialized='table') }}

with sets as (
    select distinct project_set, unnest(project_ids) as project_id
    from {{ ref('int_file_projects') }}
),

visible as (
    select * from {{ ref('int_projects_visible') }}
)

select distinct
    viewers.project_set as viewer_set,
    viewed.project_set as visible_set
from sets as viewers
inner join visible on viewers.project_id = visible.project_id
inner join sets as viewed on visible.visible_id = viewed.project_id
