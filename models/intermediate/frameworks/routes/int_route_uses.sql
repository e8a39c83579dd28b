{{ config(materialized='table', meta={'only_with': ['signs_of_routes']}) }}

with uses as (
    select * exclude (line, last_line, arguments) from {{ ref('int_framework_uses') }}
    where topic = 'routes'
),

arguments as (
    select * from {{ ref('int_framework_arguments') }}
    where key is null
),

gathered as (
    select
        use_id,
        list(distinct text order by text)
        filter (where parameter = 'url' and text is not null) as texts,
        bool_or(parameter = 'url') as has_url,
        list({{ http_method_in('coalesce(text, name)') }})
        filter (where parameter = 'methods') as methods,
        arg_min(text, (parameter != 'name', position, text))
        filter (where parameter in ('name', 'default_name')) as given_name,
        list(distinct object_id order by object_id)
        filter (where parameter in ('receiver', 'parent') and object_id is not null)
            as receiver_ids,
        list(distinct object_id order by object_id)
        filter (where parameter = 'routers' and object_id is not null) as router_ids
    from arguments
    group by use_id
)

select
    uses.*,
    split_part(uses.rule, '.', 1) as framework,
    gathered.given_name,
    gathered.receiver_ids,
    gathered.router_ids,
    nullif(list_sort(list_distinct(gathered.methods)), []) as methods,
    -- A function of a library that is called on nothing makes its own object.
    coalesce(gathered.receiver_ids, [uses.object_id]) as owner_ids,
    case
        when uses.settings ->> 'syntax' = 'regex' and gathered.texts is not null
            then list_transform(gathered.texts, lambda text: {{ url_of_regex('text') }})
        when gathered.texts is not null then gathered.texts
        -- Where the URL may be left out, what stands in its place need not be one.
        when gathered.has_url and (uses.settings ->> 'may_lack_url') is null then [{{ hole() }}]
    end as urls
from uses
left join gathered on uses.use_id = gathered.use_id
