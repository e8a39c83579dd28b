{{ config(materialized='table', meta={'only_with': ['listed_routes']}) }}

with routes as materialized (
    select * from {{ ref('int_listed_routes_imported') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
    where node_id is not null
),

controllers as materialized (
    select * from {{ ref('int_listed_controllers') }}
),

lineages as materialized (
    select distinct entity_id, entity_id as owner_id, 0 as position from controllers
    union all
    select type_id, ancestor_id, position from {{ ref('int_ancestors') }}
    where type_id in (select controllers.entity_id from controllers)
),

methods as materialized (
    select
        lineages.entity_id, definitions.name,
        arg_min(
            definitions.node_id, (lineages.position, definitions.preference, definitions.node_id)
        ) as node_id
    from lineages
    inner join definitions on lineages.owner_id = definitions.parent_entity_id
    where definitions.role in ('function', 'constructor')
    group by all
),

handled as (
    select routes.*, controllers.entity_id
    from routes
    left join controllers
        on
            routes.repo = controllers.repo
            and routes.path = controllers.path
            and routes.controller = controllers.controller
            and routes.namespace = controllers.namespace
),

hooks as (
    select handled.use_id, handled.entity_id, facts.name
    from {{ source('frameworks', 'route_hooks') }} as facts
    inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
    inner join definitions on files.file_key + facts.definition = definitions.definition_id
    inner join lineages on definitions.entity_id = lineages.owner_id
    inner join handled on lineages.entity_id = handled.entity_id
    where
        (len(facts.only_actions) = 0 or list_contains(facts.only_actions, handled.action))
        and not list_contains(facts.other_actions, handled.action)
    group by all
    -- The class that is nearest to the action says whether a hook runs.
    having not arg_min(facts.is_skipped, (lineages.position, facts.is_skipped))
    union
    select use_id, entity_id, '__construct' as name from handled
),

hooked as (
    select hooks.use_id, list(methods.node_id order by methods.node_id) as hook_ids
    from hooks
    inner join methods on hooks.entity_id = methods.entity_id and hooks.name = methods.name
    group by hooks.use_id
)

select
    handled.use_id,
    handled.rule,
    handled.file_id,
    handled.methods,
    handled.url,
    handled.is_inline,
    hooked.hook_ids,
    -- A class stands for an action that it has from a library, or that only has a template.
    coalesce(methods.node_id, classes.node_id) as handler_id,
    unnest(if(len(handled.names) = 0, [null], handled.names)) as name
from handled
left join methods on handled.entity_id = methods.entity_id and handled.action = methods.name
left join definitions as classes on handled.entity_id = classes.definition_id
left join hooked on handled.use_id = hooked.use_id
