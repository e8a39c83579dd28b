with requests as materialized (
    select *, string_split(url, '/')[2:] as segments from {{ ref('int_requests') }}
),

routes as materialized (
    select
        id,
        names,
        ignores_case,
        string_split(if(ignores_case, lower(pattern), pattern), '/')[2:] as segments,
        list_filter(segments, lambda segment: not regexp_matches(segment, '[{*]')) as literals,
        regexp_matches(pattern, '\*|\{\}') as is_open
    from (
        select * exclude (pattern), unnest(list_append(test_patterns, pattern)) as pattern
        from {{ ref('int_routes') }}
    )
),

named as (
    select id, replace(unnest(names), '.', ':') as name from routes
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
)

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
    -- Parameters alone would fit whatever goes to another host, or has an unknown start.
    and (list_contains(looseness, 0) or not (has_unknown_start or is_open or not is_local))
union all by name
select requests.*, named.id as route_id
from requests
inner join named
    on string_split(requests.route_name, ':')[-1] = string_split(named.name, ':')[-1]
where
    named.name = requests.route_name
    or (starts_with(requests.route_name, ':') and ends_with(named.name, requests.route_name))
