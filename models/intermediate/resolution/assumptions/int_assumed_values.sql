{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': ['int_steps', 'int_overloads_round_4', 'int_values_round_4'] + given('assumptions'),
    'reach': assumptions_reach(),
    'needs_only': steps_need(),
    'only_with': ['int_held_types'] + given('assumptions'),
}) }}

with recursive known as not materialized (
    select * from {{ ref('int_values_round_4') }}
),

held as (
    select * from {{ ref('int_held_types') }}
),

-- The parameters, and each place that reads a field which holds one.
from_callers as (
    select expression_id, type_id, is_class from held
    union
    select known.expression_id, held.type_id, held.is_class
    from known
    inner join held on known.inferred_from_id = held.field_id
    -- A subtype may be created by other callers, which are not known.
    where known.head_id is null and known.position = 0
),

assumptions as materialized (
    select *, 'callers' as basis from from_callers
    where expression_id in (select used.receiver_id from {{ ref('int_steps') }} as used)
    union all by name
    {{ given_rows('assumptions') }}
),

steps as materialized (
    select * from {{ ref('int_steps') }}
    where
        {{ file_of('expression_id') }} in (select {{ file_of('expression_id') }} from assumptions)
        -- What the resolver has typed needs no assumption, and nor does anything after it.
        and expression_id not in (
            select known.expression_id from known
            where known.target_id is not null
        )
),

starts as (
    select
        expression_id,
        {{ without_member() }},
        { 'id': expression_id, 'basis': basis, 'vague_id': if(is_vague, type_id, null) } as origin,
        type_id as head_id,
        [{{ head_part('type_id') }}]
        || if(is_class, [{{ term_part(place_of('class_mark'), 'type_id') }}], []) as term
    from assumptions
),

walk as (
    {{ as_hash_build_side('starts') }}
    union
    {{ take_step(
        'walk', 'steps', ref('int_overloads_round_4'), ref('int_inferred_round_3'), false, 'origin'
    ) }}
),

-- In `product = line.template`, the type of the field says more than one assumed for `product`.
overruled as (
    select expression_id from walk
    where expression_id != origin['id'] and head_id != coalesce(origin['vague_id'], 0)
)

select
    expression_id,
    owner_id,
    target_id,
    head_id,
    min(origin['basis']) as basis,
    -- These rows stay, because an update finds the files that it affects by them.
    bool_and(origin['id'] in (select overruled.expression_id from overruled)) as is_overruled
from walk
group by expression_id, owner_id, target_id, head_id
