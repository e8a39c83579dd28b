{{ config(materialized='table', meta={
    'reach': {'stg_code_open_parameters': changed_parameters_with_callers()},
    'looks_up': ['int_entities'],
    'only_with': ['stg_code_open_parameters'],
}) }}

with recursive parameters as (
    select * from {{ ref('stg_code_open_parameters') }}
),

passed as (
    select * from {{ ref('int_passed_types') }}
),

entities as (
    select entity_id, node_id, role, is_library from {{ ref('int_entities') }}
),

-- Each method with all that it overrides. `union` ends any cycle.
overridden as (
    select entities.entity_id as function_id, entities.node_id
    from entities
    semi join parameters on entities.entity_id = parameters.function_id
    union
    select overridden.function_id, overrides.dst_id
    from overridden
    inner join {{ ref('int_overrides') }} as overrides on overridden.node_id = overrides.src_id
),

-- A function also runs where a method that it overrides is called, or its type is created.
callees as (
    select function_id, function_id as callee_id from overridden
    union
    select overridden.function_id, entities.entity_id as callee_id
    from overridden
    inner join entities on overridden.node_id = entities.node_id
    union
    select coalesce(entity_id, inherited_id) as function_id, type_id as callee_id
    from {{ ref('int_constructors') }}
),

arguments as materialized (
    select distinct parameters.expression_id, passed.type_id, passed.is_class, passed.parameter_id
    from parameters
    inner join callees on parameters.function_id = callees.function_id
    inner join passed on callees.callee_id = passed.callee_id
    where list_contains(parameters.slots, passed.slot)
),

-- A parameter that is passed on brings along all that it was given, or else an unknown type.
received as (
    select expression_id, type_id, is_class from arguments
    where parameter_id is null or parameter_id not in (select a.expression_id from arguments as a)
    union
    select arguments.expression_id, received.type_id, received.is_class
    from received
    inner join arguments on received.expression_id = arguments.parameter_id
),

agreed as (
    select expression_id, min(type_id) as type_id, bool_and(is_class) as is_class
    from received
    group by expression_id
    having count(*) = 1
)

select agreed.*
from agreed
semi join entities
    on agreed.type_id = entities.entity_id and entities.role = 'type' and not entities.is_library
