{%- set max_depth = 12 -%}

with recursive uses as (
    select * from {{ ref('int_route_uses') }}
),

groups as (
    select object_id, given_name, receiver_ids, unnest(coalesce(urls, [''])) as url from uses
    where role = 'group'
),

mounts as (
    select
        unnest(router_ids) as inner_id, owner_ids, urls, given_name,
        urls is not null and (settings ->> 'replaces_prefix') is not null as replaces_prefix
    from uses
    where role = 'mount'
    union all by name
    select object_id as inner_id, receiver_ids as owner_ids from groups
    where receiver_ids is not null
),

owned as (
    select * exclude (owner_ids), unnest(owner_ids) as outer_id from mounts
),

links as materialized (
    select distinct * exclude (urls), unnest(coalesce(urls, [''])) as url from owned
    where inner_id != outer_id
),

routes as materialized (
    select *, row_number() over () as route_key from {{ ref('int_routes_unmounted') }}
),

-- From a route's own router outwards. Each step adds that router's prefix, and then its mount's.
walk as (
    select
        route_key, unnest(owner_ids) as router_id, url, name, []::bigint[] as router_ids,
        false as is_whole
    from routes
    union all
    select distinct
        walk.route_key,
        links.outer_id as router_id,
        concat_ws('/', links.url, if(links.replaces_prefix, null, groups.url), walk.url) as url,
        if(
            walk.name is null,
            null,
            concat_ws(':', coalesce(links.given_name, groups.given_name), walk.name)
        ) as name,
        list_append(walk.router_ids, walk.router_id) as router_ids,
        links.outer_id is null as is_whole
    from walk
    left join groups on walk.router_id = groups.object_id
    left join links
        on
            walk.router_id = links.inner_id
            and not list_contains(walk.router_ids, links.outer_id)
            and len(walk.router_ids) < {{ max_depth }}
    where not walk.is_whole
),

files as (
    select file_id, repo, is_test from {{ ref('int_files_classified') }}
),

projects as (
    select file_id, list(project_id order by project_id) as project_ids
    from {{ ref('int_project_files') }}
    group by file_id
),

-- Such as `app.setGlobalPrefix("api")`, which holds for the whole project.
global_prefixes as (
    select distinct uses.framework, uses.repo, projects.project_ids, unnest(uses.urls) as url
    from uses
    inner join files on uses.file_id = files.file_id
    left join projects on uses.file_id = projects.file_id
    where uses.role = 'global_prefix'
    qualify row_number() over (
        partition by uses.framework, uses.repo, projects.project_ids
        order by files.is_test, uses.path, uses.urls
    ) = 1
)

select
    routes.* exclude (route_key, owner_ids, url, name),
    walk.name,
    walk.router_ids,
    coalesce(outermost.is_test and not files.is_test, false) as is_mounted_by_test,
    concat_ws('/', global_prefixes.url, walk.url) as url
from walk
inner join routes on walk.route_key = routes.route_key
inner join files on routes.file_id = files.file_id
left join files as outermost on {{ file_of('walk.router_ids[-1]') }} = outermost.file_id
left join projects on routes.file_id = projects.file_id
left join global_prefixes
    on
        routes.framework = global_prefixes.framework
        and files.repo = global_prefixes.repo
        and projects.project_ids is not distinct from global_prefixes.project_ids
where walk.is_whole
-- A mount that cannot be read adds nothing to one that can.
qualify rank() over (partition by walk.route_key order by contains(walk.url, {{ hole() }})) = 1
