{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': ['int_odoo_assumptions', 'int_steps', 'int_overloads_round_4', 'int_values_round_4'],
    'reach': walk_reach(['int_odoo_assumed_values'], 'int_inferred_round_3'),
    'needs_only': steps_need(),
}) }}

with recursive

assumptions as (
    select * from {{ ref('int_odoo_assumptions') }}
),

steps as materialized (
    select * from {{ ref('int_steps') }}
    where
        {{ file_of('expression_id') }} in (select {{ file_of('expression_id') }} from assumptions)
        -- What the resolver has typed needs no assumption, and nor does anything after it.
        and expression_id not in (
            select known.expression_id from {{ ref('int_values_round_4') }} as known
            where known.target_id is not null
        )
),

starts as (
    select
        expression_id,
        null::bigint as owner_id,
        null::bigint as target_id,
        0 as position,
        false as is_extension,
        null::bigint as inferred_from_id,
        null::integer as precedence,
        { 'id': expression_id, 'basis': basis } as origin,
        type_id as head_id,
        [{{ head_part('type_id') }}] as term
    from assumptions
),

walk as (
    {{ as_hash_build_side('starts') }}
    union
    {{ take_step(
        'walk', 'steps', ref('int_overloads_round_4'), ref('int_inferred_round_3'), false, 'origin'
    ) }}
),

-- In `product = line.product_tmpl_id`, the field says more than the name `product` does.
overruled as (
    select expression_id from walk
    where expression_id != origin['id'] and head_id != {{ odoo_model_key("'base'") }}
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
