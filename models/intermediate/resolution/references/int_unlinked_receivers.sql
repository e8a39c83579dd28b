{%- set receiver_type = without_super('receivers.head_id') -%}

with needed as (
    select expressions.receiver_id
    from {{ ref('int_references_unlinked') }} as unlinked
    inner join {{ ref('stg_code_expressions') }} as expressions
        on unlinked.expression_id = expressions.expression_id
),

-- These are part of the graph, though no one definition declares them.
assembled as (
    select module_id as entity_id, true as is_module from {{ ref('int_file_modules') }}
    union
    select type_id as entity_id, false as is_module from {{ ref('int_given_ancestors') }}
)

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
    bool_or(entities.entity_id is null and assembled.entity_id is null) as has_no_stub,
    bool_or(entities.role = 'type_parameter' and entities.is_library) as is_unfilled,
    bool_and(entities.role = 'type' and not entities.is_library) as is_own_type,
    bool_and(traits.is_enum and not entities.is_library) as is_enum
from {{ ref('int_values_round_4') }} as receivers
semi join needed on receivers.expression_id = needed.receiver_id
left join {{ ref('int_entities') }} as entities on {{ receiver_type }} = entities.entity_id
left join {{ ref('int_type_traits') }} as traits on {{ receiver_type }} = traits.entity_id
left join assembled on {{ receiver_type }} = assembled.entity_id
left join {{ ref('int_paths_broken') }} as broken
    on
        {{ file_of('receivers.expression_id') }} = broken.file_id
        and {{ receiver_type }} = broken.placeholder_id
where receivers.head_id is not null
group by receivers.expression_id
