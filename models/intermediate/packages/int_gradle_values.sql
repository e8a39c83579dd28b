{{ config(materialized='table') }}

with projects as (
    select * from {{ ref('int_gradle_layout') }}
),

addresses as (
    select project_id, repo, address as own_address, unnest(addresses) as address from projects
),

builds as (
    select distinct repo, root from projects
),

scripts as (
    select repo, path from {{ ref('stg_manifests') }}
),

parsed as (
    select
        *,
        row_number() over () as value_id,
        regexp_extract(value, '^project[(](.*)[)]$', 1) as project_path,
        -- Scala's version ends many an artifact's name, and the rest of it is still worth having.
        nullif(regexp_extract(value, '^([\w.-]+:[\w.-]+(_[$][{][^}]*[}])?)(:|@|$)', 1), '')
            as package,
        nullif(regexp_extract(value[length(package) + 1:], '^:(([$][{][^}]*[}]|[^:@!])*)', 1), '')
            as written_version,
        if(kind in ('sources', 'script'), {{ gradle_location('expanded', 'value') }}, null)
            as location
    from {{ ref('int_gradle_expanded') }} as expanded
    where value != ''
),

-- A script that no known project applies might mean a project of any build in its scope.
holders as (
    select parsed.value_id, parsed.repo, parsed.project_path, projects.root, projects.address
    from parsed
    inner join projects on parsed.project_id = projects.project_id
    where parsed.value like 'project(%'
    union all
    select parsed.value_id, parsed.repo, parsed.project_path, builds.root, builds.root as address
    from parsed
    inner join builds
        on parsed.repo = builds.repo and coalesce(
            parsed.root = builds.root, {{ is_in_folder('builds.root', 'parsed.scope') }}
        )
    where parsed.value like 'project(%' and parsed.project_id is null
),

referenced as (
    select holders.value_id, addresses.project_id
    from holders
    inner join addresses
        on
            holders.repo = addresses.repo
            and {{ gradle_address('holders', 'holders.project_path') }} = addresses.address
    qualify rank() over (
        partition by holders.value_id, holders.root order by addresses.address != own_address
    ) = 1
)

select
    parsed.repo,
    parsed.path,
    parsed.line,
    parsed.project_id,
    parsed.scope,
    parsed.kind,
    parsed.name,
    parsed.value,
    parsed.package,
    parsed.location,
    parsed.is_dev,
    parsed.is_optional,
    referenced.project_id as referenced_id,
    coalesce(
        parsed.written_version,
        max(parsed.written_version) filter (parsed.kind = 'constraint')
            over (partition by parsed.project_id, parsed.directory, parsed.package)
    ) as version,
    case parsed.kind
        when 'dependency' then parsed.package is null and referenced.project_id is null
        when 'mention' then referenced.project_id is null
        when 'script' then scripts.path is null and parsed.project_id is not null
        -- What a task generates is not in the repository, and the project's own folder is no risk.
        when 'sources'
            then
                contains(parsed.location, '${')
                and regexp_matches(parsed.value, '^([$]|[.][.])')
                and not regexp_matches(parsed.value, '(?i)build|generat|task')
        else false
    end as is_unread
from parsed
left join referenced on parsed.value_id = referenced.value_id
left join scripts on parsed.repo = scripts.repo and parsed.location = scripts.path
