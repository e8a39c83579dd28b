{{ config(materialized='table', meta={
    'only_with': ['php', 'ruby'],
    'reach': all_by(if_any_use('messages'), ['int_definitions', 'int_ancestors', 'stg_symbols']),
}) }}

with uses as (
    select * from {{ ref('int_message_uses') }}
),

marked as materialized (
    select
        uses.* exclude (node_id),
        if(uses.form = 'base', heirs.node_id, uses.node_id) as class_id
    from uses
    left join {{ ref('int_framework_classes') }} as heirs
        on uses.form = 'base' and uses.library = heirs.library
    where uses.role in ('job', 'console_command')
),

members as materialized (
    select * from {{ ref('int_framework_members') }}
    where class_id in (select marked.class_id from marked)
    qualify position = min(position) over (partition by class_id, name)
),

-- A command's name is the first word of its signature.
handlers as materialized (
    select
        classes.repo,
        marked.class_id,
        methods.node_id as handler_id,
        min(marked.rule) as rule,
        if(min(marked.role) = 'job', 'job', 'command') as kind,
        coalesce(
            regexp_extract(min(coalesce(marked.given_name, constants.text)), '\S+'),
            min(classes.short_name)
        ) as name
    from marked
    inner join {{ ref('stg_symbols') }} as classes on marked.class_id = classes.node_id
    inner join members as methods
        on
            marked.class_id = methods.class_id
            and list_contains((marked.settings -> 'methods')::varchar[], methods.name)
    left join members as names
        on marked.class_id = names.class_id and (marked.settings ->> 'name_constant') = names.name
    left join {{ ref('int_framework_constants') }} as constants on names.node_id = constants.node_id
    group by classes.repo, marked.class_id, methods.node_id
),

senders as (
    select use_id, rule, repo, role, type_ids, regexp_extract(given_name, '\S+') as name from uses
    where role in ('run_class', 'run_command')
)

select 'EXPOSES' as type, rule, handler_id, kind, name from handlers
union all by name
select 'TRIGGERS' as type, senders.rule, senders.use_id, handlers.handler_id
from (select *, unnest(type_ids) as class_id from senders) as senders
inner join handlers on senders.class_id = handlers.class_id
union all by name
select 'TRIGGERS' as type, senders.rule, senders.use_id, handlers.handler_id
from senders
inner join handlers on senders.repo = handlers.repo and senders.name = handlers.name
union all by name
-- What cannot be read may run any handler of its kind.
select
    'TRIGGERS' as type,
    senders.use_id,
    {{ hole() }} as name,
    'unknown' as reason,
    list(distinct handlers.name order by handlers.name) as sought_in
from senders
inner join handlers
    on senders.repo = handlers.repo and (senders.role = 'run_class') = (handlers.kind = 'job')
where
    coalesce(len(list_distinct(senders.type_ids)), 0) = 0
    and coalesce(contains(senders.name, {{ hole() }}), true)
group by senders.use_id
