{%- set local_host -%}
    [^.]*|127\..*|0\.0\.0\.0|.*\.(local|localhost|internal|test|svc)|.*\{\w*\}.*
{%- endset -%}

with requests as (
    select *, false as is_doubtful, role = 'possible_link' as is_optional
    from {{ ref('int_requests_written') }}
    union all by name
    select *, false as is_optional from {{ ref('int_requests_wrapped') }}
)

select distinct
    use_id, rule, file_id, repo, method, app_ids, is_doubtful, is_optional,
    replace(route_name, '.', ':') as route_name,
    coalesce(route_name, method || ' ' || written) as name,
    regexp_extract(written, '^(?:[a-z]+:)?//([^/:?#]*)', 1) as host,
    regexp_full_match(host, '{{ local_host }}') as is_local,
    -- An unknown start may hold a prefix as well as a host.
    regexp_matches(written, '^(\{\w*\}|([a-z]+:)?//[^/]*\{\w*\}/)') as has_unknown_start,
    {{ with_one_leading_slash(replaced('written', [
        ('\\{\\w*\\}', '{}'),
        ('^(([a-z]+:)?//[^/?#]*|(\\{\\})+)|[?#].*', ''),
        ('(/[^/{}]+)(\\{\\})+$', '\\1'),
    ])) }} as url
from requests
