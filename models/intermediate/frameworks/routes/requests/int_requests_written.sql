with uses as (
    select * exclude (line, last_line, arguments) from {{ ref('int_framework_uses') }}
    where topic = 'requests'
),

arguments as (
    select * from {{ ref('int_framework_arguments') }}
    where key is null
),

-- What a client was made with: the start of its URLs, and in a test the application.
clients as (
    select
        uses.object_id,
        min(coalesce(arguments.text, {{ hole() }})) filter (where arguments.parameter = 'base')
            as base,
        list(arguments.object_id) filter (where arguments.parameter = 'app') as app_ids
    from uses
    inner join arguments on uses.use_id = arguments.use_id
    where uses.role = 'client'
    group by uses.object_id
),

contexts as (
    select
        arguments.use_id,
        min(clients.base) as base,
        min(arguments.object_id) as object_id,
        list_distinct(list(arguments.object_id) || flatten(list(clients.app_ids))) as app_ids
    from arguments
    left join clients on arguments.object_id = clients.object_id
    where arguments.parameter = 'receiver'
    group by arguments.use_id
),

methods as (
    select use_id, min({{ http_method_in('coalesce(text, name)') }}) as method from arguments
    where parameter = 'method'
    group by use_id
),

-- A builder is told its method by another call of the chain.
built as (
    select
        receivers.object_id,
        min(coalesce(methods.method, {{ http_method_in('uses.name') }}, 'ANY')) as method
    from uses
    inner join arguments as receivers on uses.use_id = receivers.use_id
    left join methods on uses.use_id = methods.use_id
    where uses.role = 'method' and receivers.parameter = 'receiver'
    group by receivers.object_id
),

-- A function such as `reverse` gives the URL of the route that has a name.
links as (
    select uses.use_id, uses.object_id, coalesce(arguments.text, {{ hole() }}) as route_name
    from uses
    inner join arguments on uses.use_id = arguments.use_id
    where uses.role in ('link', 'possible_link') and arguments.parameter = 'name'
),

urls as (
    select
        arguments.use_id,
        arguments.text,
        if(arguments.parameter = 'route', arguments.text, links.route_name) as route_name,
        links.use_id as link_id
    from arguments
    left join links on arguments.object_id = links.object_id
    where arguments.parameter in ('url', 'route')
    qualify rank() over (
        partition by arguments.use_id order by coalesce(arguments.text, links.route_name) is null
    ) = 1
)

select
    uses.*,
    contexts.app_ids,
    urls.route_name,
    case
        when methods.use_id is not null then coalesce(methods.method, 'ANY')
        else coalesce(
            built.method,
            {{ http_method_of('uses') }},
            uses.settings ->> 'default_method',
            'ANY'
        )
    end as method,
    if(
        contexts.base is null or contains(urls.text, '://'),
        coalesce(urls.text, {{ hole() }}),
        rtrim(contexts.base, '/') || '/' || ltrim(coalesce(urls.text, {{ hole() }}), '/')
    ) as written
from uses
inner join urls on uses.use_id = urls.use_id
left join contexts on uses.use_id = contexts.use_id
left join methods on uses.use_id = methods.use_id
left join built on coalesce(contexts.object_id, uses.object_id) = built.object_id
where uses.role = 'request'
union all by name
select uses.*, links.route_name, 'ANY' as method
from uses
inner join links on uses.use_id = links.use_id
anti join urls on links.use_id = urls.link_id
