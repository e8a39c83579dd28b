with uses as (
    select * from {{ ref('int_message_uses') }}
),

tasks as materialized (
    select
        uses.rule, uses.repo, uses.file_id, uses.object_id, uses.handler_id,
        coalesce(uses.given_name, symbols.full_name) as name
    from uses
    inner join {{ ref('int_symbol_nodes') }} as symbols on uses.handler_id = symbols.id
    where uses.role = 'task'
),

projects as (
    select file_id, project_ids from {{ ref('int_file_projects') }}
),

-- A name can reach a worker in another repository, but a nearer task comes first.
named as (
    select
        uses.use_id, uses.rule, tasks.handler_id, coalesce(uses.given_name, {{ hole() }}) as name
    from uses
    left join tasks on uses.given_name = tasks.name and not contains(tasks.name, {{ hole() }})
    left join projects as senders on uses.file_id = senders.file_id
    left join projects as owners on tasks.file_id = owners.file_id
    where uses.role = 'send_task'
    qualify rank() over (
        partition by uses.use_id
        order by
            list_has_any(senders.project_ids, owners.project_ids) is not true,
            uses.repo != tasks.repo
    ) = 1
)

select 'EXPOSES' as type, rule, handler_id, 'job' as kind, name from tasks
union all by name
select 'TRIGGERS' as type, senders.rule, senders.use_id, tasks.handler_id
from (select *, unnest(receiver_ids) as task_id from uses) as senders
inner join tasks on senders.task_id = tasks.object_id
where senders.role = 'enqueue'
union all by name
select
    'TRIGGERS' as type,
    rule,
    use_id,
    name,
    min(handler_id) as handler_id,
    case count(distinct handler_id) when 0 then 'unknown' when 1 then null else 'ambiguous' end
        as reason,
    if(count(handler_id) > 1, [name], null) as sought_in
from named
group by rule, use_id, name
