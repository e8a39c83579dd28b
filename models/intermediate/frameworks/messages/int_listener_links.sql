{{ config(materialized='table', meta={
    'only_with': ['signs_of_listeners'],
    'reach': all_by(if_any_use('listeners'), [
        'int_definitions', 'int_parameters', 'int_ancestors', 'int_framework_terms',
        'int_framework_values',
    ]),
}) }}

with uses as (
    select * from {{ ref('int_message_uses') }}
),

definitions as (
    select entity_id, node_id, repo, role, name, parent_entity_id from {{ ref('int_definitions') }}
    where node_id is not null and role in ('type', 'function')
),

methods as (
    -- An attribute on a class stands for one of its methods.
    select
        uses.rule, uses.framework, coalesce(members.node_id, uses.handler_id) as handler_id,
        uses.type_ids
    from uses
    left join {{ ref('int_framework_members') }} as members
        on uses.handler_id = members.class_id and (uses.settings ->> 'method') = members.name
    where uses.role = 'listener' and uses.form = 'decorator'
    union by name
    select uses.rule, uses.framework, members.node_id as handler_id
    from uses
    inner join {{ ref('int_framework_classes') }} as classes on uses.library = classes.library
    inner join {{ ref('int_framework_members') }} as members
        on classes.node_id = members.class_id and (uses.settings ->> 'method') = members.name
    where uses.role = 'listener'
),

-- A method listens for the types that its annotation names, or else for that of its parameter.
awaited as (
    select
        methods.rule,
        methods.framework,
        methods.handler_id,
        functions.repo,
        functions.name as handler_name,
        unnest(coalesce(methods.type_ids, [taken.node_id])) as type_id
    from methods
    inner join definitions as functions on methods.handler_id = functions.node_id
    left join {{ ref('int_parameters') }} as parameters
        on functions.entity_id = parameters.function_id and parameters.position = 0
    left join definitions as taken on parameters.term[1].entity_id = taken.entity_id
),

listeners as materialized (
    select distinct
        awaited.*,
        messages.entity_id as message_id,
        split_part(coalesce(messages.name, awaited.handler_name), '`', 1) as name
    from awaited
    left join definitions as messages on awaited.type_id = messages.node_id
),

sent as materialized (
    select distinct
        senders.use_id, senders.rule, senders.role, senders.framework, senders.repo,
        messages.entity_id as message_id,
        split_part(messages.name, '`', 1) as name
    from (select *, unnest(type_ids) as type_id from uses) as senders
    left join definitions as messages on senders.type_id = messages.node_id
    where senders.role in ('send', 'publish')
),

ancestors as (
    select type_id, ancestor_id from {{ ref('int_ancestors') }}
    where is_inherited
),

-- A request has one handler. An event also reaches those that listen for its supertypes.
delivered as (
    select use_id, rule, framework, message_id from sent
    union all
    select sent.use_id, sent.rule, sent.framework, ancestors.ancestor_id as message_id
    from sent
    inner join ancestors on sent.message_id = ancestors.type_id
    where sent.role = 'publish'
)

select 'EXPOSES' as type, rule, handler_id, 'listener' as kind, name from listeners
union all by name
select 'TRIGGERS' as type, delivered.rule, delivered.use_id, listeners.handler_id
from delivered
inner join listeners
    on delivered.framework = listeners.framework and delivered.message_id = listeners.message_id
union all by name
-- What is sent may be of a subtype, or of any type if its own is unknown.
select
    'TRIGGERS' as type,
    sent.use_id,
    coalesce(sent.name, {{ hole() }}) as name,
    if(sent.name is null, 'unknown', 'ambiguous') as reason,
    list(distinct listeners.name order by listeners.name) as sought_in
from sent
inner join listeners on sent.framework = listeners.framework and sent.repo = listeners.repo
left join ancestors
    on listeners.message_id = ancestors.type_id and sent.message_id = ancestors.ancestor_id
where sent.message_id is null or ancestors.type_id is not null
group by sent.use_id, sent.name
