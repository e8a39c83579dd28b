{{ config(materialized='table') }}

with recursive projects as (
    select * from {{ ref('int_projects') }}
),

links as materialized (
    select * from {{ ref('int_project_links') }}
    union all by name
    select *, 'assumed' as via from {{ ref('int_gradle_assumed_links') }}
),

-- Pairs grow with the square, so in a huge workspace only declared dependencies count.
members as (
    select * from {{ ref('int_workspace_members') }}
    where registry in ('npm', 'go', 'pypi')
    qualify count(*) over (partition by repo, registry, directory) <= 1000
),

direct as (
    select
        project_id,
        project_id as visible_id,
        'self' as via,
        import_name
    from projects

    union all by name

    select * from links

    union all by name

    select
        ours.project_id,
        theirs.project_id as visible_id,
        'workspace' as via,
        projects.import_name
    from members as ours
    inner join members as theirs
        on
            ours.repo = theirs.repo
            and ours.registry = theirs.registry
            and ours.directory = theirs.directory
    inner join projects on theirs.project_id = projects.project_id
),

folders as (
    select
        *,
        unnest({{ ancestor_paths('directory') }}) as folder
    from projects
),

-- Node and Python look upwards for packages, so an inner project sees what those around it do.
nested as (
    select
        inner_projects.project_id,
        direct.visible_id,
        direct.import_name,
        if(inner_projects.project_id = direct.project_id, direct.via, 'workspace') as via,
        length(inner_projects.directory) - length(inner_projects.folder) as distance
    from folders as inner_projects
    inner join projects as outer_projects
        on
            inner_projects.repo = outer_projects.repo
            and inner_projects.registry = outer_projects.registry
            and inner_projects.folder = outer_projects.directory
    inner join direct on outer_projects.project_id = direct.project_id
    where
        inner_projects.project_id = outer_projects.project_id
        or inner_projects.registry in ('npm', 'pypi')
),

-- NuGet, Maven and pip bring in the dependencies of dependencies. The others name each import.
transitive (project_id, visible_id, via, depth) {{ using_key('project_id, visible_id') }} as (
    select project_id, visible_id, min(via) as via, 1 as depth
    from nested
    where import_name is null and via != 'self'
    group by project_id, visible_id

    union all

    select
        transitive.project_id,
        links.visible_id,
        min(links.via) as via,
        min(transitive.depth) + 1 as depth
    from transitive
    inner join links on transitive.visible_id = links.project_id
    anti join recurring.transitive as known
        on transitive.project_id = known.project_id and links.visible_id = known.visible_id
    where links.import_name is null
    group by transitive.project_id, links.visible_id
),

reached as (
    select *, if(via = 'self', 0, 1) as depth from nested
    union all by name
    select * from transitive
    where depth > 1
    union all by name
    -- A link to no project in particular stands for all. It is spelled out last, being so many.
    select viewers.project_id, seen.project_id as visible_id, via, depth + 1 as depth
    from transitive
    inner join projects as viewers on transitive.project_id = viewers.project_id
    inner join projects as seen on viewers.repo = seen.repo and viewers.registry = seen.registry
    where transitive.visible_id is null
)

select
    reached.project_id,
    projects.repo,
    reached.visible_id,
    visible.repo as visible_repo,
    projects.registry,
    reached.import_name,
    reached.via,
    reached.depth
from reached
inner join projects on reached.project_id = projects.project_id
inner join projects as visible on reached.visible_id = visible.project_id
qualify row_number() over (
    partition by reached.project_id, coalesce(reached.import_name, reached.visible_id::varchar)
    order by
        reached.depth,
        reached.distance,
        list_position(['path', 'workspace', 'package'], reached.via),
        visible.file_id
) = 1
