with entities as (
    select * from {{ ref('int_entities') }}
),

members as (
    select distinct on (result_id) * from {{ ref('int_members') }}
),

descriptors as (
    select * from {{ ref('int_descriptors') }}
),

-- Only for these can the result of a call depend on the receiver's type arguments.
generic_functions as (
    select function_id from {{ ref('int_parameters') }}
    where is_generic
    union
    select entity_id from entities
    where inferred_from_id is not null or {{ has_slot('declared') }}
),

reached as (
    select
        result_id,
        entity_id,
        is_extension,
        -- The type `Self` stands for the whole receiver, unless `super` has said what it is.
        if(
            arguments[-1].place = {{ place_of('self') }},
            arguments,
            list_append(arguments, {{ term_part(place_of('self'), 'null', place_of('head')) }})
        ) as arguments
    from members
    union all
    -- What a path leads to is read in the same way, with no receiver.
    select
        hash(entity_id) as result_id,
        entity_id,
        false as is_extension,
        {{ empty_term() }} as arguments
    from {{ ref('int_path_targets') }}
)

select
    reached.result_id,
    reached.entity_id as target_id,
    reached.is_extension,
    entities.kind = 'field' as is_field,
    case
        -- Reading a field that holds a descriptor gives whatever the descriptor decides.
        when is_field and entities.declared[1].entity_id in (select entity_id from descriptors)
            then null
        when entities.role = 'value' then {{ substitute('entities.declared', 'reached.arguments') }}
        -- A method takes along what its receiver gave the type's parameters, for the call to use.
        when
            entities.role in ('function', 'constructor')
            and generic_functions.function_id is not null
            then list_prepend({{ head_part('reached.entity_id') }}, reached.arguments)
        -- A class that is named as a value is marked, so that its static members are the ones
        -- found.
        when entities.role = 'type' and {{ in_space('entities.spaces', static_space()) }}
            then [
                {{ head_part('reached.entity_id') }},
                {{ term_part(place_of('class_mark'), 'reached.entity_id') }}
            ]
        else [{{ head_part('reached.entity_id') }}]
    end as result,
    if(entities.role = 'value', entities.inferred_from_id, null) as inferred_from_id,
    -- These are substituted once the value's type has been inferred.
    if(entities.role = 'value' and entities.inferred_from_id is not null, reached.arguments, null)
        as arguments,
    cross_unit.visible_in
from reached
left join entities on reached.entity_id = entities.entity_id
left join {{ ref('int_cross_unit_members') }} as cross_unit
    on reached.entity_id = cross_unit.entity_id
left join generic_functions on reached.entity_id = generic_functions.function_id
