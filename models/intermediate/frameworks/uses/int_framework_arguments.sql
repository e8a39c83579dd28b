{%- set max_depth = 5 -%}
{{ config(materialized='table', meta={'only_with': ['int_framework_uses']}) }}

with recursive terms as (
    select * from {{ ref('int_framework_terms') }}
),

term_values as (
    select * from {{ ref('int_framework_values') }}
),

collections as materialized (
    select
        term_values.term_id,
        literals.kind,
        literals.term_id as literal_id,
        unnest(literals.part_ids) as item_id,
        unnest(literals.keys) as key,
        generate_subscripts(literals.part_ids, 1) as position
    from term_values
    inner join terms as literals on term_values.literal_id = literals.term_id
    where literals.kind in ('list', 'object')
),

-- Lists and objects are taken apart. What is spread into an object has an empty key.
items as (
    select
        use_id, given['parameter'] as parameter, given['term_id'] as term_id,
        given['key'] as key, given['wanted_keys'] as wanted_keys,
        [position] as place,
        []::bigint[] as opened_ids
    from (
        select use_id, unnest(arguments) as given, generate_subscripts(arguments, 1) as position
        from {{ ref('int_framework_uses') }}
    )
    union all
    select
        items.use_id,
        items.parameter,
        collections.item_id as term_id,
        if(
            len(items.wanted_keys) > 0,
            items.key,
            nullif(concat_ws('.', items.key, nullif(collections.key, '')), '')
        ) as key,
        if(collections.key != '', items.wanted_keys[2:], items.wanted_keys) as wanted_keys,
        list_append(items.place, collections.position) as place,
        list_append(items.opened_ids, collections.literal_id) as opened_ids
    from items
    inner join collections on items.term_id = collections.term_id
    where
        len(items.place) < {{ max_depth }}
        and not list_contains(items.opened_ids, collections.literal_id)
        and coalesce(collections.key in ('', items.wanted_keys[1]), true)
),

leaves as (
    select * from items
    where len(wanted_keys) = 0
    union all
    -- What cannot be read may have the wanted key.
    select * replace (null as term_id) from items
    where
        len(wanted_keys) > 0
        and term_id not in (
            select term_values.term_id from term_values
            where term_values.literal_id is not null or term_values.library is not null
        )
),

leaf_values as (
    select
        term_values.*,
        texts.text,
        literals.kind as literal_kind
    from term_values
    left join terms as literals on term_values.literal_id = literals.term_id
    left join {{ ref('int_framework_texts') }} as texts on term_values.literal_id = texts.literal_id
    where term_values.term_id in (select leaves.term_id from leaves)
    -- A declared type says less than the call that made the value.
    qualify
        not term_values.is_declared
        or bool_and(term_values.is_declared or term_values.library is null)
            over (partition by term_values.term_id)
)

select distinct
    leaves.use_id,
    leaves.parameter,
    dense_rank() over (partition by leaves.use_id, leaves.parameter order by leaves.place)::integer
        as position,
    leaves.key,
    leaf_values.text,
    if(terms.kind in ('name', 'member', 'call', 'maker'), terms.text, null) as name,
    terms.node_id,
    if(leaf_values.literal_kind = 'closure', 'closure', terms.role) as role,
    terms.type_id,
    leaf_values.library,
    leaf_values.object_id,
    leaf_values.holder_id
from leaves
left join terms on leaves.term_id = terms.term_id
left join leaf_values on leaves.term_id = leaf_values.term_id
where coalesce(leaf_values.literal_kind, '') not in ('list', 'object')
