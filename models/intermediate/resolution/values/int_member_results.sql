with entities as (
    select * from {{ ref('int_entities') }}
),

members as (
    select distinct on (result_id) * from {{ ref('int_members') }}
),

descriptors as (
    select * from {{ ref('int_descriptors') }}
),

generic_functions as (
    select function_id from {{ ref('int_parameters') }}
    where is_generic
    union
    select entity_id from entities
    where valued_by_id is not null or {{ has_slot('declared') }}
),

reached as (
    select
        result_id,
        entity_id,
        is_extension,
        -- The slot `s` takes the receiver, unless `super` has said what it is.
        if(
            arguments[-1].place = 's',
            arguments,
            list_append(arguments, {{ term_part("'s'", 'null', "''") }})
        ) as arguments
    from members
    union all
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
        when is_field and entities.declared[1].entity_id in (select entity_id from descriptors)
            then null
        when entities.role = 'value' then {{ substitute('entities.declared', 'reached.arguments') }}
        -- A method takes along what its receiver gave the type's parameters, for the call to use.
        when
            entities.role in ('function', 'constructor')
            and generic_functions.function_id is not null
            then list_prepend({{ term_part("''", 'reached.entity_id') }}, reached.arguments)
        when entities.role = 'type' and entities.spaces & {{ static_space() }} > 0
            then [
                {{ term_part("''", 'reached.entity_id') }},
                {{ term_part(class_mark(), 'reached.entity_id') }}
            ]
        else [{{ term_part("''", 'reached.entity_id') }}]
    end as result,
    if(entities.role = 'value', entities.valued_by_id, null) as valued_by_id,
    if(entities.role = 'value' and entities.valued_by_id is not null, reached.arguments, null)
        as arguments,
    foreign_members.visible_in
from reached
left join entities on reached.entity_id = entities.entity_id
left join {{ ref('int_cross_unit_members') }} as foreign_members
    on reached.entity_id = foreign_members.entity_id
left join generic_functions on reached.entity_id = generic_functions.function_id
