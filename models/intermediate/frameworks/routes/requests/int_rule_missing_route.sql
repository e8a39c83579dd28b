{%- set served_by_libraries = ['accounts', 'actuator', 'admin', 'identity', 'static'] -%}
{{ config(materialized='table', meta={'only_with': ['int_requests_unresolved']}) }}

with routes as (
    select * from {{ ref('int_routes') }}
),

requests as (
    select
        requests.*,
        regexp_extract(requests.name, '^([A-Z]+) ', 1) as method,
        regexp_extract(requests.name, '^[A-Z]+ ([^?#]*)', 1) as url,
        string_split(lower(url), '/')[2:] as segments,
        regexp_extract(requests.name, '^([\w-]+):[\w:-]+$', 1) as namespace
    from {{ ref('int_requests_unresolved') }} as requests
    semi join {{ ref('int_files_checked') }} as files
        on requests.file_id = files.file_id and 'missing_route' in files.rules
    -- A test that makes an application for itself tries out routing.
    anti join routes on requests.file_id = routes.file_id and routes.is_test
    where requests.reason = 'unknown' and requests.sought_in is null
),

known as (
    select list_distinct(flatten(list(string_split(lower(pattern), '/')))) as segments from routes
),

-- Pages that are served by their paths are no routes.
page_folders as (
    select distinct repo, unnest(string_split(lower(directory), '/')) as name
    from {{ ref('stg_files') }}
    where extension in ('aspx', 'cshtml', 'jsp', 'razor') or starts_with(name, 'page.')
),

namespaces as (
    select distinct repo, split_part(unnest(names), ':', 1) as namespace from routes
)

-- A library, a proxy or another service may answer a URL, so none is certainly gone.
select
    requests.repo,
    requests.path,
    requests.line,
    'missing_route' as rule,
    'warning' as severity,
    format(
        'No route answers `{} {}`. Restore the route, or correct the request.',
        requests.method, requests.url
    ) as message
from requests
cross join known
anti join page_folders
    on requests.repo = page_folders.repo and requests.segments[1] = page_folders.name
where
    requests.method not in ('', 'ANY', 'HEAD', 'OPTIONS')
    and regexp_full_match(requests.url, '(\{\w*\})?/[\w-][^.]*')
    and requests.segments[1] not in {{ served_by_libraries }}
    -- An unknown start may be another host, unless the rest begins as some route does.
    and (
        starts_with(requests.url, '/')
        or list_has_all(
            known.segments, [requests.segments[1]] || array_pop_back(requests.segments)
        )
    )
union all
select
    requests.repo,
    requests.path,
    requests.line,
    'missing_route' as rule,
    'warning' as severity,
    format('No route is named `{}`. Restore the route, or correct the name.', name) as message
from requests
semi join namespaces
    on requests.repo = namespaces.repo and requests.namespace = namespaces.namespace
where namespace != '' and not ends_with(name, ':static')
