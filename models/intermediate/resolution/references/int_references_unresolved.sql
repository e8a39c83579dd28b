{{ config(materialized='table', meta={
    'by_key': ['stg_code_expressions', 'int_references', 'int_values_round_4', 'int_paths_failed'],
    'reach': unresolved_reach(),
}) }}

with unlinked as (
    select * from {{ ref('int_references_unlinked') }}
),

receivers as (
    select * from {{ ref('int_unlinked_receivers') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

expressions as not materialized (
    select * from {{ ref('stg_code_expressions') }}
    -- Of a name's places, the last says why none had it.
    where coalesce(precedence, 0) = 0
),

failed_paths as (
    select * from {{ ref('int_paths_failed') }}
),

broken as (
    select * from {{ ref('int_paths_broken') }}
),

symbol_names as (
    select name from entities
    where node_id is not null
),

built_in as (
    select distinct family, name from {{ ref('int_built_in_names') }}
),

with_missing_base as (
    select file_id from failed_paths
    where file_lacks_inclusion
),

-- The first rule that applies gives the reason. `own_path` is the failure of the name itself, and
-- `before_dot` that of the name which it is a member of.
explained as (
    select
        unlinked.*,
        expressions.family,
        expressions.path_id is not null and own_path.path_id is null as is_path_found,
        names.step = 'call' and regexp_matches(callees.name, '^[a-z]') and built_in.name is null
            as is_function_result,
        case
            when unlinked.is_ambiguous then 'ambiguous'
            when unlinked.type = 'CALLS' and {{ ambiguous_id() }} in receivers.head_ids
                then 'ambiguous'
            -- A name such as a case label takes its meaning from where it stands.
            when
                own_path.reason = 'missing'
                and own_path.may_be_contextual
                and unlinked.type != 'CALLS'
                then 'unknown'
            -- It may be the member of an implicit receiver whose type is unknown.
            when
                expressions.precedence is not null
                and own_path.failed_at = unlinked.name
                and unlinked.name in (from symbol_names)
                and unlinked.target_id not in (select entities.entity_id from entities)
                then 'unknown'
            when own_path.reason != 'external' then own_path.reason
            when before_dot.reason != 'external' then before_dot.reason
            -- The value came from a broken path elsewhere in the file.
            when broken.placeholder_id is not null and own_path.path_id is null then broken.reason
            -- Every enum has a library's base, but a constant that it lacks does not come from
            -- there.
            when receivers.is_enum and unlinked.type != 'CALLS' then 'unknown'
            -- The member may have been meant to come from the base that is missing.
            when receivers.is_in_graph and unlinked.file_id in (from with_missing_base)
                then 'unknown'
            -- A library's function may give an object of the graph, as a factory or a hook does.
            when
                not unlinked.has_target
                and (receivers.is_unfilled or (receivers.has_no_stub and is_function_result))
                and unlinked.name in (from symbol_names)
                then 'unknown'
            when unlinked.has_target or receivers.may_be_outside then 'external'
            when before_dot.reason = 'external' then 'external'
            else 'unknown'
        end as reason,
        coalesce(
            own_path.failed_at,
            before_dot.failed_at,
            broken.failed_at,
            if(receivers.is_in_graph and not unlinked.has_target, unlinked.name, null)
        ) as failed_at,
        if(before_dot.path_id is not null, null, receivers.head_ids) as receiver_ids,
        if(unlinked.has_target, null, receiver_ids) as sought_in_ids,
        receivers.is_own_type
    from unlinked
    left join expressions on unlinked.expression_id = expressions.expression_id
    left join failed_paths as own_path on expressions.path_id = own_path.path_id
    left join broken
        on unlinked.file_id = broken.file_id and unlinked.target_id = broken.placeholder_id
    left join receivers on expressions.receiver_id = receivers.expression_id
    left join expressions as names on expressions.receiver_id = names.expression_id
    left join expressions as callees on names.receiver_id = callees.expression_id
    left join built_in on callees.family = built_in.family and callees.name = built_in.name
    left join failed_paths as before_dot on names.path_id = before_dot.path_id
)

select distinct file_id, src_id, line, name, type, reason, failed_at, receiver_ids, sought_in_ids
from explained
where
    type = 'CALLS'
    or reason in ('ambiguous', 'missing')
    -- Of the names that are only read, those are listed that mean, or once meant, some symbol.
    or (
        failed_at is not null
        and (
            is_own_type
            or (family, failed_at) not in (select (built_in.family, built_in.name) from built_in)
        )
    )
    or (
        reason != 'external'
        and not is_path_found
        and name in (from symbol_names)
    )
