with recursive manifests as (
    select * from {{ ref('stg_manifests') }}
),

folders as (
    select
        file_id,
        repo,
        registry,
        unnest(if(
            parent_path is null,
            {{ ancestor_paths('directory') }},
            [{{ join_path('directory', 'parent_path') }}]
        )) as folder
    from manifests
    where registry not in ('maven', 'nuget')
),

-- A folder may hold two halves of one workspace: package.json and pnpm-workspace.yaml.
workspaces as (
    select
        folders.file_id,
        roots.file_id as parent_id
    from folders
    inner join manifests as roots
        on
            folders.repo = roots.repo
            and folders.registry = roots.registry
            and folders.folder = roots.directory
    where roots.is_workspace
    qualify rank() over (partition by folders.file_id order by length(roots.directory) desc) = 1
),

-- Maven looks at the relative path first, and then wherever the parent was published from.
poms as (
    select
        children.file_id,
        parents.file_id as parent_id
    from manifests as children
    inner join manifests as parents
        on children.parent_name = parents.name and children.file_id != parents.file_id
    where parents.registry = 'maven'
    qualify row_number() over (
        partition by children.file_id
        order by
            children.repo = parents.repo desc,
            {{ join_path('children.directory', 'children.parent_path') }}
            in (parents.path, parents.directory) desc nulls last,
            length(parents.path),
            parents.file_id
    ) = 1
),

lineage as (
    select
        file_id,
        file_id as parent_id,
        [file_id] as chain
    from manifests

    union all

    select
        lineage.file_id,
        poms.parent_id,
        list_append(lineage.chain, poms.parent_id) as chain
    from lineage
    inner join poms on lineage.parent_id = poms.file_id
    where not list_contains(lineage.chain, poms.parent_id)
)

select
    file_id,
    parent_id,
    len(chain) - 1 as distance
from lineage

union all

select
    file_id,
    parent_id,
    1 as distance
from workspaces
where file_id != parent_id
