{{ config(materialized='table', meta={
    'key': file_of('call_id'),
    'by_key': ['stg_code_calls', 'int_values_round_4', 'int_overloads_round_4'],
    'reach': calls_reach(),
}) }}

with calls as (
    select * from {{ ref('stg_code_calls') }}
    where name is not null and is_indirect is not true
),

callees as (
    select * from {{ ref('int_values_round_4') }}
    where target_id is not null
),

overloads as (
    select * from {{ ref('int_overloads_round_4') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

defined as (
    select prototype_id from ({{ given_rows('prototypes') }})
    where node_id is not null
),

fitting as materialized (
    select distinct
        calls.call_id, callees.owner_id, callees.target_id, callees.precedence, entities.role,
        entities.is_conditional,
        entities.is_overloadable and overloads.is_undecided as is_undecided,
        -- A function comes before a variable of its name, which holds nothing that a compiler could
        -- name. And a definition comes before a prototype that has no overloads.
        {{ sort_key([
            "coalesce(entities.role = 'value', false)",
            'callees.position',
            'coalesce(not (entities.is_symbol or entities.is_overloadable), false)::integer',
        ], bits=24) }} as distance
    from calls
    inner join callees on calls.callee_id = callees.expression_id
    left join entities on callees.target_id = entities.entity_id
    left join overloads on calls.call_id = overloads.call_id
    where
        coalesce(list_contains(overloads.callee_ids, callees.target_id), true)
        and (
            entities.is_overloadable is not true
            or list_contains(overloads.function_ids, callees.target_id)
        )
),

-- A name that has several places means the first.
first_places as (
    select call_id, max(precedence) as precedence from fitting
    where precedence is not null
    group by call_id
),

candidates as materialized (
    select fitting.* from fitting
    left join first_places on fitting.call_id = first_places.call_id
    where fitting.precedence is not distinct from first_places.precedence
),

-- A receiver of a union type has a target for each of its types. Two for one type are a tie, unless
-- each is defined under a condition: then the call links to them all.
distances as (
    select
        call_id,
        owner_id,
        distance,
        count(*) > 1 and bool_and(is_conditional) is false as is_tie
    from candidates
    group by all
),

nearest as (
    select call_id, owner_id, min(distance) as distance, arg_min(is_tie, distance) as is_tie
    from distances
    group by all
),

targets as (
    select
        candidates.*,
        candidates.is_undecided or (nearest.is_tie and candidates.role != 'value') as is_ambiguous
    from candidates
    inner join nearest
        on
            candidates.call_id = nearest.call_id
            and candidates.owner_id is not distinct from nearest.owner_id
            and candidates.distance = nearest.distance
),

-- Creating an object calls its constructor, if exactly one fits.
constructed as (
    select targets.call_id, targets.target_id, min(constructors.entity_id) as constructor_id
    from targets
    inner join
        {{ ref('int_constructors') }} as constructors
        on targets.target_id = constructors.type_id
    inner join entities on constructors.entity_id = entities.entity_id
    left join overloads on targets.call_id = overloads.call_id
    where
        (not entities.is_overloadable or list_contains(overloads.function_ids, entities.entity_id))
        and overloads.is_undecided is not true
        -- A primary constructor is no symbol, so its type stands for it.
        and (entities.is_symbol or entities.entity_id in (select prototype_id from defined))
    group by all
    having count(distinct constructors.entity_id) = 1
)

select distinct
    targets.call_id,
    targets.owner_id,
    coalesce(constructed.constructor_id, targets.target_id) as target_id,
    if(targets.role = 'type', targets.target_id, null) as created_id,
    coalesce(targets.is_ambiguous, false) as is_ambiguous
from targets
left join constructed
    on targets.call_id = constructed.call_id and targets.target_id = constructed.target_id
