-- To hide a project's code on the strength of a script that was not understood would lose true
-- edges. So whatever might be a dependency makes code visible, though it gives no REFERENCES edge.
with projects as (
    select * from {{ ref('int_gradle_layout') }}
),

possible as (
    select distinct repo, project_id, scope, referenced_id from {{ ref('int_gradle_values') }}
    where is_unread or (referenced_id is not null and kind in ('dependency', 'mention'))
)

select project_id, referenced_id as visible_id from possible
where project_id is not null

union

select projects.project_id, scoped.referenced_id as visible_id
from (select distinct repo, scope, referenced_id from possible) as scoped
inner join projects on scoped.repo = projects.repo and {{ is_in_folder('directory', 'scope') }}

union

-- A project whose group is not known may be published under any.
select requirements.project_id, projects.project_id as visible_id
from {{ ref('int_requirements') }} as requirements
inner join {{ ref('int_projects') }} as projects
    on
        requirements.repo = projects.repo
        and requirements.registry = projects.registry
        and split_part(requirements.package, ':', 2) = split_part(projects.name, ':', -1)
where
    requirements.registry = 'maven'
    and requirements.project_id is not null
    and requirements.provider_id is null
    and projects.package is null
