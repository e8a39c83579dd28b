{%- set max_depth = 8 -%}

with recursive uses as (
    select * from {{ ref('int_message_uses') }}
),

commands as materialized (
    select
        rule, object_id, handler_id, receiver_ids, settings,
        replace(lower(if(form = 'decorator', symbol_name, null)), '_', '-') as default_name,
        if(
            given_name is null,
            list_distinct([
                default_name,
                regexp_replace(default_name, coalesce(settings ->> 'suffixes', '$'), '')
            ]),
            [given_name]
        ) as names
    from uses
    where role in ('command', 'command_group')
),

-- A group with no name gives its commands to the one that it is added to.
links as materialized (
    select unnest(receiver_ids) as parent_id, object_id as child_id, names from commands
    union all
    select
        unnest(uses.receiver_ids) as parent_id,
        commands.object_id as child_id,
        if(uses.given_name is null, commands.names, [uses.given_name]) as names
    from uses
    inner join commands on list_contains(uses.command_ids, commands.object_id)
    where uses.role = 'add_command'
),

steps as materialized (
    select parent_id, child_id, unnest(if(len(names) = 0, [null], names)) as word from links
),

own_handlers as (
    select rule, object_id, handler_id, list_min(names) as own_name from commands
    where handler_id is not null
    union all by name
    select rule, unnest(receiver_ids) as object_id, handler_id, symbol_name as own_name from uses
    where role = 'callback'
),

-- Typer runs an application's only command without its name.
alone as (
    select links.parent_id, min(links.child_id) as child_id
    from links
    inner join commands on links.child_id = commands.object_id
    where links.parent_id not in (select own_handlers.object_id from own_handlers)
    group by links.parent_id
    having count(*) = 1 and bool_and((commands.settings ->> 'stands_alone') is not null)
),

objects as (
    select object_id from commands
    union
    select parent_id as object_id from links
),

paths as (
    select object_id as start_id, object_id, []::varchar[] as words, 0 as depth from objects
    union
    select
        paths.start_id,
        steps.child_id as object_id,
        if(
            steps.word is null or (paths.depth = 0 and alone.child_id is not null),
            paths.words,
            list_append(paths.words, steps.word)
        ) as words,
        paths.depth + 1 as depth
    from paths
    inner join steps on paths.object_id = steps.parent_id
    left join alone on steps.parent_id = alone.parent_id
    where paths.depth < {{ max_depth }} and steps.child_id != paths.start_id
)

select
    paths.start_id,
    paths.words,
    own_handlers.* exclude (object_id),
    paths.start_id not in (select links.child_id from links) as is_from_top
from paths
inner join own_handlers on paths.object_id = own_handlers.object_id
