with calls as (
    select * from {{ ref('stg_code_calls') }}
    where name is not null
),

resolved as (
    select * from {{ ref('int_calls_resolved') }}
    where not is_ambiguous
),

entities as (
    select * from {{ ref('int_entities') }}
),

constructors as (
    select
        type_id,
        coalesce(entity_id, inherited_id) as constructor_id,
        inherited_id,
        operator_id
    from {{ ref('int_constructors') }}
),

-- The calls of a local variable, of a computed value, or of a field or a variable of the graph.
of_values as (
    select call_id, callee_id, false as has_edge from calls
    where is_indirect
    union all
    select calls.call_id, calls.callee_id, bool_or(entities.node_id is not null) as has_edge
    from resolved
    inner join entities on resolved.target_id = entities.entity_id
    inner join calls on resolved.call_id = calls.call_id
    where entities.role = 'value' and not entities.is_library
    group by all
),

held as materialized (
    select
        of_values.call_id,
        callees.head_id,
        {{ is_class('callees.term') }} as is_class
    from of_values
    inner join {{ ref('int_values_round_4') }} as callees
        on of_values.callee_id = callees.expression_id
),

-- A variable may be given another function or class, so the call only refers to the one it holds.
reached as materialized (
    select held.call_id, held.head_id as target_id, false as is_call
    from held
    inner join entities on held.head_id = entities.entity_id
    where
        entities.node_id is not null
        and (held.is_class or (entities.role = 'function' and not entities.is_overloadable))
    union
    select
        held.call_id,
        if(held.is_class, constructors.constructor_id, constructors.operator_id) as target_id,
        not held.is_class as is_call
    from held
    inner join constructors on held.head_id = constructors.type_id
    where target_id is not null
)

select * from reached
union all
select call_id, null as target_id, true as is_call from of_values
where not has_edge and call_id not in (select reached.call_id from reached)
union all
select resolved.call_id, constructors.inherited_id as target_id, false as is_call
from resolved
inner join constructors on resolved.created_id = constructors.type_id
where constructors.inherited_id is not null
