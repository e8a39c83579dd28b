{%- set receiver_type = without_super('receivers.head_id') -%}
{{ config(materialized='table', meta={
    'by_key': ['stg_code_expressions', 'int_references', 'int_values_round_4', 'int_paths_failed'],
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
        count(target_id) > 0 as has_target,
        min(target_id) as target_id
    from sites
    left join targets on sites.target_id = targets.entity_id
    where type is not null
    group by all
    -- A parameter, a module or an attribute that is no symbol is found, and has no node to link to.
    having
        count(dst_id) = 0
        and (bool_or(is_ambiguous) or not coalesce(bool_or(not is_library), false))
),

failed_paths as (
    select * from {{ ref('int_paths_failed') }}
),

-- A path that fails ends at a placeholder, which must not be taken for a library's definition.
broken as (
    select file_id, placeholder_id, min(reason) as reason, min(failed_at) as failed_at
    from failed_paths
    where is_broken
    group by file_id, placeholder_id
),

with_missing_base as (
    select file_id from failed_paths
    where file_lacks_inclusion
),

receivers_needed as (
    select expressions.receiver_id
    from unlinked
    inner join expressions on unlinked.expression_id = expressions.expression_id
),

-- These are part of the graph, though no one definition declares them.
assembled as (
    select module_id as entity_id, true as is_module from {{ ref('int_file_modules') }}
    union
    select type_id as entity_id, false as is_module from {{ ref('int_given_ancestors') }}
),

-- What the receiver of a member is: something of the graph, or something outside it.
receivers as (
    select
        receivers.expression_id,
        list_sort(list(distinct {{ receiver_type }})) as head_ids,
        bool_or(not coalesce(entities.is_library, assembled.entity_id is null)) as is_in_graph,
        -- A member that a type of the graph lacks may come from a base outside it.
        bool_or(
            assembled.is_module is not true
            and (entities.entity_id is null or coalesce(traits.has_outside_ancestor, false))
            and broken.placeholder_id is null
        ) as may_be_outside,
        bool_and(entities.role = 'type' and not entities.is_library) as is_own_type,
        bool_and(traits.is_enum and not entities.is_library) as is_enum
    from {{ ref('int_values_round_4') }} as receivers
    semi join receivers_needed on receivers.expression_id = receivers_needed.receiver_id
    left join entities on {{ receiver_type }} = entities.entity_id
    left join {{ ref('int_type_traits') }} as traits on {{ receiver_type }} = traits.entity_id
    left join assembled on {{ receiver_type }} = assembled.entity_id
    left join broken
        on
            {{ file_of('receivers.expression_id') }} = broken.file_id
            and {{ receiver_type }} = broken.placeholder_id
    where receivers.head_id is not null
    group by receivers.expression_id
),

-- The first rule that applies gives the reason. `own_path` is the failure of the name itself, and
-- `before_dot` that of the name which it is a member of.
explained as (
    select
        unlinked.*,
        expressions.family,
        expressions.path_id is not null and own_path.path_id is null as is_path_found,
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
            when own_path.reason != 'external' then own_path.reason
            when before_dot.reason != 'external' then before_dot.reason
            -- The value came from a broken path elsewhere in the file.
            when broken.placeholder_id is not null and own_path.path_id is null then broken.reason
            -- What is read from one of the graph's enums is no library's, though every enum has a
            -- base there.
            when receivers.is_enum and unlinked.type != 'CALLS' then 'unknown'
            -- The member may have been meant to come from the base that is missing.
            when receivers.is_in_graph and unlinked.file_id in (from with_missing_base)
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
            or (family, failed_at) not in (
                select (family, name) from {{ ref('int_built_in_names') }}
            )
        )
    )
    or (
        reason != 'external'
        and not is_path_found
        and name in (
            select name from entities
            where node_id is not null
        )
    )
