{{ config(materialized='table', meta={
    'by_file': [
        'stg_code_expressions', 'int_references', 'int_values_round_4', 'int_paths_resolved',
    ],
    'reach': unresolved_reach(),
}) }}

with sites as (
    select * from {{ ref('int_references') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

expressions as (
    select * from {{ ref('stg_code_expressions') }}
),

targets as (
    select entity_id, is_library from entities
),

unlinked as (
    select
        file_id, src_id, line, name, expression_id, type,
        bool_or(is_ambiguous) as is_ambiguous,
        count(target_id) > 0 as has_target
    from sites
    left join targets on sites.target_id = targets.entity_id
    where type is not null
    group by all
    -- A parameter, a module or an attribute that is no symbol is found, and has no node to link to.
    having
        count(dst_id) = 0
        and (bool_or(is_ambiguous) or not coalesce(bool_or(not is_library), false))
),

outside_types as (
    select entity_id from {{ ref('int_type_traits') }}
    where has_outside_ancestor
),

-- A member that a type of the graph lacks may come from a base outside it.
outside_receivers as (
    select receivers.expression_id
    from {{ ref('int_values_round_4') }} as receivers
    left join entities on abs(receivers.head_id) = entities.entity_id
    left join outside_types on abs(receivers.head_id) = outside_types.entity_id
    anti join {{ ref('int_file_modules') }} as modules on receivers.head_id = modules.module_id
    where
        receivers.head_id is not null
        and (entities.entity_id is null or outside_types.entity_id is not null)
    group by all
),

outcomes as (
    select path_id, min(outcome) as outcome from {{ ref('int_paths_resolved') }}
    group by path_id
),

explained as (
    select
        unlinked.*,
        outcomes.outcome,
        case
            when unlinked.is_ambiguous then 'ambiguous'
            when outcomes.outcome = 'unknown' then 'unknown'
            when unlinked.has_target or outside_receivers.expression_id is not null then 'external'
            else 'unknown'
        end as reason
    from unlinked
    left join expressions on unlinked.expression_id = expressions.expression_id
    left join outcomes on expressions.path_id = outcomes.path_id
    left join outside_receivers on expressions.receiver_id = outside_receivers.expression_id
)

select file_id, src_id, line, name, type, reason from explained
where
    type = 'CALLS'
    -- Of the names that are only read, those are listed that could have meant some symbol.
    or (
        reason != 'external'
        and coalesce(outcome, '') != 'found'
        and name in (
            select name from entities
            where node_id is not null
        )
    )
    or reason = 'ambiguous'
