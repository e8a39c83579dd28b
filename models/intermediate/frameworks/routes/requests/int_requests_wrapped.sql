{%- set sending_names = 'request|fetch|api|rpc|http|ajax|send|open' -%}

with requests as (
    select * from {{ ref('int_requests_written') }}
),

term_values as (
    select * from {{ ref('int_framework_values') }}
),

calls as (
    select
        addresses.use_id, addresses.file_id, addresses.repo, callees.node_id as callee_id,
        callees.text as name, texts.text,
        coalesce(addresses.method, {{ http_method_in('callees.text') }}) as method
    from {{ ref('stg_framework_addresses') }} as addresses
    inner join {{ ref('int_framework_terms') }} as callees on addresses.callee_id = callees.term_id
    inner join term_values on addresses.address_id = term_values.term_id
    inner join {{ ref('int_framework_texts') }} as texts
        on term_values.literal_id = texts.literal_id
    where addresses.object_id not in (select object_id from {{ ref('int_framework_uses') }})
),

-- A function whose request ends in an unknown piece is taken to put its argument there.
senders as (
    select node_id, rule, method, settings, regexp_replace(written, '/?\{\}$', '') as base
    from requests
    where ends_with(written, {{ hole() }})
),

wrappers as (
    select * from senders
    union all
    select calling.src_id as node_id, senders.* exclude (node_id)
    from senders
    inner join {{ ref('int_references') }} as calling on senders.node_id = calling.dst_id
    where calling.type = 'CALLS'
)

select distinct
    calls.use_id,
    calls.file_id,
    calls.repo,
    wrappers.rule,
    coalesce(
        calls.method, nullif(wrappers.method, 'ANY'), wrappers.settings ->> 'default_method', 'ANY'
    ) as method,
    concat(wrappers.base, calls.text) as written,
    wrappers.node_id is null as is_doubtful
from calls
left join wrappers on calls.callee_id = wrappers.node_id
where
    wrappers.node_id is not null
    or regexp_matches(calls.name, '(?i)^(' || {{ http_methods() }} || ')$|{{ sending_names }}')
-- A function may both send a request itself, and call another that does.
qualify rank() over (
    partition by calls.use_id order by wrappers.method is distinct from calls.method
) = 1
