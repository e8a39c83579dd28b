{{ config(materialized='table') }}

with requests as materialized (
    select *, string_split(url, '/')[2:] as segments from {{ ref('int_requests') }}
    where exists (select 1 from {{ ref('int_routes') }})
),

routes as materialized (
    select
        *,
        string_split(if(ignores_case, lower(pattern), pattern), '/')[2:] as segments,
        list_filter(segments, lambda segment: not regexp_matches(segment, '[{*]')) as literals,
        regexp_matches(pattern, '\*|\{\}') as is_open
    from {{ ref('int_routes') }}
),

-- Only a request that has a route's last literal segment is compared with it.
pairs as (
    select
        asked.*,
        routes.id as route_id,
        routes.is_open,
        if(routes.ignores_case, lower(asked.url), asked.url) as compared,
        if(asked.has_unknown_start, greatest(len(routes.segments) - len(asked.segments), 0), 0)
            as skipped,
        routes.segments[skipped + 1:] as expected
    from (
        select *, unnest(list_distinct(string_split(lower(url), '/'))) as anchor from requests
        where route_name is null and (url != '/' or not has_unknown_start or ends_with(name, '/'))
    ) as asked
    inner join routes on asked.anchor = lower(coalesce(routes.literals[-1], ''))
    where routes.is_open or len(routes.segments) - skipped = len(asked.segments)
),

fitting as (
    select
        * exclude (anchor, compared, expected, is_open),
        -- A literal segment is more exact than a parameter, from left to right.
        list_transform(expected, lambda segment: case
            when regexp_matches(segment, '\*|\{\}') then 2
            else contains(segment, '{')::integer
        end) as looseness
    from pairs
    where
        regexp_full_match(compared, {{ replaced("'/' || array_to_string(expected, '/')", [
            ('[.+?()\\[\\]|^$\\\\]', '\\\\\\0'),
            ('/?(\\{\\*[^{}]*\\}|\\*+|\\{\\})', '.*'),
            ('\\{[^{}]*\\}', '[^/]+'),
        ]) }})
        and (list_contains(looseness, 0) or not (has_unknown_start or is_open))
    union all by name
    select requests.*, named.id as route_id
    from requests
    inner join (select id, unnest(names) as name from routes) as named
        on string_split(requests.route_name, ':')[-1] = string_split(named.name, ':')[-1]
    where
        named.name = requests.route_name
        or (starts_with(requests.route_name, ':') and ends_with(named.name, requests.route_name))
),

projects as (
    select file_id, project_ids from {{ ref('int_file_projects') }}
),

best as (
    select
        fitting.use_id,
        fitting.name,
        fitting.route_id,
        routes.pattern,
        routes.file_id,
        routes.full_name
    from fitting
    inner join routes on fitting.route_id = routes.id
    left join projects as askers on fitting.file_id = askers.file_id
    left join projects as owners on routes.file_id = owners.file_id
    where
        (fitting.method in (routes.method, 'ANY') or routes.method = 'ANY')
        -- An application that a test makes for itself serves nothing else.
        and (
            fitting.file_id = routes.file_id
            or list_has_any(fitting.app_ids, routes.router_ids)
            or routes.file_id not in (
                select file_id from {{ ref('int_files_classified') }}
                where is_test
            )
        )
    qualify rank() over (
        partition by fitting.use_id, fitting.name
        order by
            list_has_any(fitting.app_ids, routes.router_ids) is not true,
            fitting.skipped > 0,
            fitting.looseness,
            fitting.method != 'ANY' and routes.method = 'ANY',
            fitting.file_id != routes.file_id or fitting.route_name is null,
            list_has_any(askers.project_ids, owners.project_ids) is not true,
            fitting.repo != routes.repo
    ) = 1
),

choices as (
    select
        use_id,
        name,
        list(distinct route_id order by route_id) as route_ids,
        list(distinct full_name order by full_name) as route_names,
        count(distinct hash(file_id, pattern)) as place_count
    from best
    group by use_id, name
)

select distinct
    requests.use_id,
    requests.file_id,
    requests.name,
    choices.route_ids,
    choices.route_names,
    case
        when choices.use_id is null then if(requests.is_local is false, 'external', 'unknown')
        -- A public host may be this application, or another with a URL of the same shape.
        when not requests.is_local then 'unknown'
        when requests.route_name is not null and choices.place_count = 1 then null
        when len(choices.route_ids) > 1 then 'ambiguous'
    end as reason
from requests
left join choices on requests.use_id = choices.use_id and requests.name = choices.name
