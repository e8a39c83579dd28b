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
