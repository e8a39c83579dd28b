{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': ['stg_code_files', 'stg_code_expressions', 'int_paths_resolved'],
    'looks_up': ['int_entities'],
}) }}

with tests as (
    select * from {{ ref('stg_code_tests') }}
),

named as (
    select tested.*, paths.entity_id
    from (select *, unnest(path_ids) as path_id from tests) as tested
    inner join {{ ref('int_paths_resolved') }} as paths on tested.path_id = paths.path_id
),

-- A type guard's result is `TypeGuard<T>`. One that is generic in T tells no type.
guarded as (
    select expression_id, holds, part['entity_id'] as entity_id from (
        select named.expression_id, named.holds, unnest(entities.declared) as part
        from named
        inner join {{ ref('int_entities') }} as entities on named.entity_id = entities.entity_id
        where
            named.kind = 'guard'
            and entities.declared[1].entity_id = {{ library_key('named.family', "'TypeGuard'") }}
    ) as results
    where part['place'] = {{ place_of('first_argument') }}
    qualify count(part['slot']) over (partition by expression_id) = 0
),

-- The types that `isinstance` or a type guard tests for. Testing for a union tests for each type in
-- it.
tested_types as (
    select
        types.expression_id,
        list_sort(list(distinct hash(coalesce(alternatives.alternative_id, types.entity_id))))
            as tags,
        list_sort(list_distinct(list(ancestors.ancestor_id))) as supertype_ids
    from (
        select expression_id, holds, entity_id from guarded
        union all
        select expression_id, holds, entity_id from named
        where kind = 'is'
    ) as types
    left join {{ ref('int_union_alternatives') }} as alternatives
        on types.entity_id = alternatives.type_id
    left join {{ ref('int_ancestors') }} as ancestors
        on if(types.holds, types.entity_id, null) = ancestors.type_id
    group by types.expression_id
)

select
    tests.expression_id,
    expressions.receiver_id,
    tests.kind,
    tests.holds,
    -- The key by which `int_type_tags` says how each type answers. A literal is written
    -- `kind:value`.
    case tests.kind
        when 'equals' then hash(hash(tests.name), split_part(tests.literals[1], ':', 1))
        when 'has' then hash(tests.name)
        else {{ type_test_key() }}
    end as tag_key,
    if(
        tests.kind = 'equals',
        list_transform(tests.literals, lambda _literal: hash(_literal)),
        tested_types.tags
    ) as tags,
    coalesce(tested_types.supertype_ids, []) as supertype_ids
from tests
inner join {{ ref('stg_code_expressions') }} as expressions
    on tests.expression_id = expressions.expression_id
left join tested_types on tests.expression_id = tested_types.expression_id
