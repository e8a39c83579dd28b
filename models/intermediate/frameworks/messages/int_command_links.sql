with paths as materialized (
    select * from {{ ref('int_command_paths') }}
),

-- Flask's runner starts at its application's commands, unless it is given another.
runs as (
    select
        use_id,
        rule,
        unnest(coalesce(command_ids, receiver_ids)) as start_id,
        coalesce(if(len(words) = 1, string_split(words[1], ' '), words), []) as typed
    from {{ ref('int_message_uses') }}
    where role = 'invoke'
),

vocabularies as (
    select start_id, list_distinct(flatten(list(words))) as known from paths
    group by start_id
),

-- What follows an option is its value, unless it names a command.
command_lines as materialized (
    select
        runs.*,
        list_select(runs.typed, list_filter(
            range(1, len(runs.typed) + 1),
            lambda place: list_contains(vocabularies.known, runs.typed[place]) or not (
                starts_with(runs.typed[place], '-')
                or coalesce(starts_with(runs.typed[place - 1], '-'), false)
            )
        )) as words
    from runs
    left join vocabularies on runs.start_id = vocabularies.start_id
),

entries as (
    select
        handler_id,
        min(rule) as rule,
        coalesce(
            nullif(array_to_string(arg_min(words, (length(words::varchar), words)), ' '), ''),
            min(own_name)
        ) as name
    from paths
    where is_from_top
    group by handler_id, start_id
),

-- Each command that a line may run, with the place where the line first departs from it.
compared as (
    select
        command_lines.use_id,
        command_lines.rule,
        command_lines.words,
        paths.handler_id,
        list_filter(
            range(1, len(paths.words) + 1),
            lambda place: paths.words[place] is distinct from command_lines.words[place]
        )[1] as departure
    from command_lines
    inner join paths on command_lines.start_id = paths.start_id
)

select 'EXPOSES' as type, 'command' as kind, * from entries
union all by name
select 'TRIGGERS' as type, rule, use_id, handler_id from compared
where departure is null
union all by name
select
    'TRIGGERS' as type,
    compared.use_id,
    array_to_string(compared.words, ' ') as name,
    'unknown' as reason,
    list(distinct entries.name order by entries.name) as sought_in
from compared
inner join entries on compared.handler_id = entries.handler_id
where contains(compared.words[compared.departure], {{ hole() }})
group by compared.use_id, compared.words
