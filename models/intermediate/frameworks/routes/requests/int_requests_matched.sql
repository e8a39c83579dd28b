{{ config(materialized='table', meta={
    'only_with': ['int_routes'],
    'reach': {'int_references': "select 1 from changed where dst_id in (
        select node_id from int_framework_uses where role = 'request'
    )"},
}) }}

with requests as (
    select * from {{ ref('int_requests') }}
    where exists (select 1 from {{ ref('int_routes') }})
),

routes as (
    select * from {{ ref('int_routes') }}
),

fitting as (
    select * from {{ ref('int_request_candidates') }}
),

applications as (
    select distinct unnest(router_ids) as app_id, split_part(rule, '.', 1) as framework from routes
),

-- A test client that was made with an application sends to no other framework's routes.
bound as (
    select asked.use_id, list(applications.framework) as frameworks
    from (select use_id, unnest(app_ids) as app_id from requests) as asked
    inner join applications on asked.app_id = applications.app_id
    group by asked.use_id
),

projects as (
    select file_id, list(project_id) as project_ids from {{ ref('int_project_files') }}
    group by file_id
),

best as (
    select
        fitting.use_id, fitting.name, fitting.route_id, routes.pattern, routes.file_id,
        routes.full_name
    from fitting
    inner join routes on fitting.route_id = routes.id
    left join bound on fitting.use_id = bound.use_id
    left join projects as askers on fitting.file_id = askers.file_id
    left join projects as owners on routes.file_id = owners.file_id
    where
        (
            'ANY' in (fitting.method, routes.method)
            or routes.method in (fitting.method, replace(fitting.method, 'HEAD', 'GET'))
        )
        and list_contains(bound.frameworks, split_part(routes.rule, '.', 1)) is not false
        -- An application that a test makes for itself serves nothing else.
        and (
            fitting.file_id = routes.file_id
            or list_has_any(fitting.app_ids, routes.router_ids)
            or not routes.is_test
        )
    qualify rank() over (
        partition by fitting.use_id, fitting.name
        order by
            list_has_any(fitting.app_ids, routes.router_ids) is not true,
            fitting.skipped > 0,
            fitting.looseness,
            fitting.method not in ('ANY', routes.method),
            fitting.file_id != routes.file_id,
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
    requests.rule,
    requests.name,
    choices.route_ids,
    choices.route_names,
    case
        when choices.use_id is null then if(requests.is_local is false, 'external', 'unknown')
        -- A public host may be this application, or another with a URL of the same shape.
        when not requests.is_local or requests.is_doubtful then 'unknown'
        when requests.route_name is not null and choices.place_count = 1 then null
        when len(choices.route_ids) > 1 then 'ambiguous'
    end as reason
from requests
left join choices on requests.use_id = choices.use_id and requests.name = choices.name
where choices.use_id is not null or not (requests.is_doubtful or requests.is_optional)
