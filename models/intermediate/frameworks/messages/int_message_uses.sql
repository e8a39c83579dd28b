with uses as (
    select
        use_id, rule, role, settings, form, library, object_id, file_id, repo, node_id, symbol_name
    from {{ ref('int_framework_uses') }}
    where topic in ('messages', 'listeners', 'signals')
),

gathered as (
    select
        use_id,
        min(text) filter (where parameter = 'name') as given_name,
        list(distinct object_id) filter (where parameter = 'receiver' and object_id is not null)
            as receiver_ids,
        list(distinct object_id) filter (where parameter = 'command') as command_ids,
        list(coalesce(text, {{ hole() }}) order by position, text)
        filter (where parameter = 'words') as words,
        list(distinct if(role = 'type', node_id, type_id)) filter (where parameter = 'message')
            as type_ids,
        arg_min(node_id, position) filter (where parameter = 'handler' and role = 'function')
            as function_id,
        -- A library's own signal is made by no call, and is known by its name.
        list(distinct coalesce(object_id::varchar, string_split(library, '.')[-1]))
        filter (where parameter in ('signal', 'receiver') and library is not null) as signals,
        string_agg(distinct name, ', ' order by name)
        filter (where parameter in ('signal', 'receiver')) as signal_names,
        min(coalesce(text, name, {{ hole() }})) filter (where parameter = 'sender') as sender,
        min(node_id) filter (where parameter = 'sender' and role = 'type') as sender_id
    from {{ ref('int_framework_arguments') }}
    where use_id in (select uses.use_id from uses)
    group by use_id
)

select
    uses.*,
    gathered.* exclude (use_id, function_id),
    split_part(uses.rule, '.', 1) as framework,
    if(uses.form = 'decorator', uses.node_id, gathered.function_id) as handler_id
from uses
left join gathered on uses.use_id = gathered.use_id
