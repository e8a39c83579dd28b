with entities as (
    select * from {{ ref('int_entities') }}
),

mentions as (
    select * from {{ ref('stg_code_mentions') }}
),

reached as materialized (
    select distinct expression_id, owner_id, target_id, position, precedence
    from {{ ref('int_values_round_4') }} as named
    anti join {{ ref('int_extensions_out_of_scope') }} as unseen
        on
            {{ file_of('named.expression_id') }} = unseen.file_id
            and if(named.is_extension, named.target_id, null) = unseen.function_id
    where target_id is not null and expression_id in (select mentions.expression_id from mentions)
),

-- A name that has several places means the first.
first_places as (
    select expression_id, max(precedence) as precedence from reached
    where precedence is not null
    group by expression_id
),

found as (
    select reached.* from reached
    left join first_places on reached.expression_id = first_places.expression_id
    where reached.precedence is not distinct from first_places.precedence
),

candidates as materialized (
    select
        found.*,
        entities.role,
        entities.is_conditional,
        entities.is_symbol,
        {{ in_space('entities.spaces', accessor_spaces()) }} as is_accessor,
        hash(found.expression_id, found.owner_id, entities.role) as lookup_key
    from found
    left join entities on found.target_id = entities.entity_id
),

-- Definitions compete only within one owner and one role.
lookups as (
    select
        lookup_key,
        count(*) as candidate_count,
        min(position) as position,
        coalesce(
            min(position) filter (where is_accessor) = min(position) filter (where is_symbol), false
        ) as is_accessor_nearest
    from candidates
    group by lookup_key
),

targets as materialized (
    select
        candidates.expression_id,
        candidates.target_id,
        -- Where a name is not called, nothing tells its overloads apart.
        lookups.candidate_count > 1
        and candidates.role != 'value'
        and not candidates.is_conditional as is_ambiguous
    from candidates
    inner join lookups on candidates.lookup_key = lookups.lookup_key
    where
        if(
            candidates.role = 'value',
            -- A setter or a deleter takes its getter's place, unless a nearer member hides both.
            candidates.is_accessor = lookups.is_accessor_nearest,
            candidates.position = lookups.position
        )
),

signatures as (
    select * from {{ ref('int_signatures') }}
),

expectations as (
    select distinct expression_id, expected_id from mentions
    where expected_id is not null
),

-- A place that wants a function type means the overload with exactly that type's parameters.
fitting as (
    select expectations.expression_id, expectations.expected_id, min(targets.target_id) as target_id
    from expectations
    inner join targets on expectations.expression_id = targets.expression_id
    inner join entities on targets.target_id = entities.entity_id
    inner join signatures as offered on targets.target_id = offered.entity_id
    inner join {{ ref('int_values_round_4') }} as expected
        on expectations.expected_id = expected.expression_id
    left join signatures as wanted on expected.head_id = wanted.entity_id
    where
        targets.is_ambiguous
        and entities.type_arity = 0
        and list_has_all(
            {{ parameter_heads(
                'coalesce(' ~ substitute('wanted.signature', 'expected.term') ~ ', expected.term)'
            ) }},
            {{ parameter_heads('offered.signature') }}
        )
    group by all
    having count(distinct targets.target_id) = 1
)

select *, null::bigint as expected_id from targets
union all by name
select targets.*, expectations.expected_id
from targets
inner join expectations on targets.expression_id = expectations.expression_id
anti join fitting
    on
        expectations.expression_id = fitting.expression_id
        and expectations.expected_id = fitting.expected_id
union all by name
select *, false as is_ambiguous from fitting
