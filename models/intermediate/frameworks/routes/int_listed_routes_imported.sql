{%- set max_depth = 6 -%}

with recursive routes as (
    select * exclude (line, last_line) from {{ ref('stg_listed_routes') }}
),

imports as (
    select files.file_id, files.repo, files.path, files.directory, facts.* exclude (blob_key)
    from {{ source('frameworks', 'route_imports') }} as facts
    inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
),

holders as (
    select file_id, repo, path, router from routes
    union
    select file_id, repo, path, null as router from imports
),

sought as (
    select *, {{ join_path('folder', 'target') }} as location
    from (select *, unnest({{ ancestor_paths('directory') }}) as folder from imports)
),

-- An import names a file or a folder, from the nearest folder that has it, or else a router.
links as materialized (
    select distinct
        sought.file_id, sought.url, sought.name, sought.namespace,
        holders.file_id as imported_id
    from sought
    inner join holders on sought.repo = holders.repo and sought.file_id != holders.file_id
    where
        holders.router = sought.target
        or starts_with(holders.path || '/', sought.location || '/')
    qualify
        length(sought.folder)
        = max(length(sought.folder)) over (partition by sought.file_id, sought.target)
),

-- From a file that has routes out to one that nothing imports.
walk as (
    select distinct file_id, [file_id] as file_ids, '' as url, '' as name, '' as namespace
    from routes
    union all
    select
        walk.file_id,
        list_append(walk.file_ids, links.file_id) as file_ids,
        links.url || '/' || walk.url as url,
        links.name || walk.name as name,
        trim(links.namespace || '.' || walk.namespace, '.') as namespace
    from walk
    inner join links on walk.file_ids[-1] = links.imported_id
    where len(walk.file_ids) < {{ max_depth }} and not list_contains(walk.file_ids, links.file_id)
)

select distinct
    routes.* exclude (url, names, router, needs_import),
    walk.url || '/' || routes.url as url,
    list_transform(routes.names, lambda _name: walk.name || _name) as names,
    walk.namespace
from routes
inner join walk on routes.file_id = walk.file_id
anti join links
    on walk.file_ids[-1] = links.imported_id and not list_contains(walk.file_ids, links.file_id)
where len(walk.file_ids) > 1 or not routes.needs_import
