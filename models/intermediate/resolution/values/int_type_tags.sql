{{ config(materialized='table') }}

with tests as (
    select distinct kind, tag_key, tags from {{ ref('int_narrowings') }}
),

written as (
    select * from {{ ref('stg_code_tests') }}
),

members as (
    select members.owner_id, members.name_key, discriminants.literals, discriminants.is_optional
    from {{ ref('int_members') }} as members
    left join {{ ref('stg_code_discriminants') }} as discriminants
        on members.entity_id = discriminants.definition_id
    where members.name_key in (select hash(written.name) from written)
),

-- Literals are only compared with those of their own kind: strings, or one enum's members.
literals as (
    select
        owner_id as type_id,
        hash(name_key, min(split_part(literals[1], ':', 1))) as tag_key,
        list_sort(list_transform(flatten(list(literals)), lambda _literal: hash(_literal))) as tags
    from members
    group by owner_id, name_key
    having count(literals[1]) = count(*)
),

lineages as (
    select type_id, ancestor_id from {{ ref('int_ancestors') }}
    union all
    select entity_id, entity_id as ancestor_id from {{ ref('int_path_targets') }}
)

-- For `x.kind === "card"`: the literals that the type's member can equal.
select * from literals
where tag_key in (select tests.tag_key from tests)
union all by name
-- For `"name" in x`: that the type has the member.
select owner_id as type_id, name_key as tag_key, bool_and(is_optional is true) as is_optional
from members
where name_key in (select tests.tag_key from tests)
group by all
union all by name
-- For `isinstance(x, Card)`: which of the tested types it is a subtype of.
select
    type_id, {{ type_test_key() }}::ubigint as tag_key, list_sort(list(hash(ancestor_id))) as tags
from lineages
where hash(ancestor_id) in (select unnest(tests.tags) from tests)
group by type_id
