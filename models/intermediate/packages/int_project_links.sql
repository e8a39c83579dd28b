select
    requirements.project_id,
    requirements.provider_id as visible_id,
    requirements.via,
    case requirements.registry
        when 'crates.io' then coalesce(replace(requirements.alias, '-', '_'), providers.import_name)
        when 'npm' then coalesce(requirements.alias, requirements.name)
        when 'go' then requirements.name
    end as import_name
from {{ ref('int_requirements') }} as requirements
inner join {{ ref('int_projects') }} as providers on requirements.provider_id = providers.project_id
where requirements.project_id != requirements.provider_id

union

select
    projects.project_id,
    dotnet.referenced_id as visible_id,
    'path' as via,
    null as import_name
from {{ ref('int_dotnet_references') }} as dotnet
inner join {{ ref('int_projects') }} as projects on dotnet.file_id = projects.file_id
where projects.project_id != dotnet.referenced_id

union

-- A reference to an assembly means the one project of the repository that bears its name.
select
    projects.project_id,
    min(built.project_id) as visible_id,
    'path' as via,
    null as import_name
from {{ ref('int_msbuild_items') }} as items
inner join {{ ref('int_projects') }} as projects on items.file_id = projects.file_id
inner join {{ ref('int_projects') }} as built
    on projects.repo = built.repo and split_part(items.value, ',', 1) = built.name
where
    items.item_type = 'reference' and items.operation = 'include' and items.is_ever_active
    and built.registry = 'nuget' and projects.project_id != built.project_id
group by projects.project_id, built.name
having count(distinct built.project_id) = 1

union

select project_id, referenced_id as visible_id, 'path' as via, null as import_name
from {{ ref('int_gradle_values') }}
where kind = 'dependency' and project_id != referenced_id
