{%- set max_depth = 8 -%}
{{ config(materialized='table', meta={
    'looks_up': ['int_entities'],
    'reach': {'int_own_members': whole_if("owner_id in (
        select type_id from int_ancestors
        semi join (from int_bases where lookup = 'each') as unions on ancestor_id = unions.type_id
    )")},
}) }}

with recursive bases as materialized (
    select type_id, base_id, arguments, lookup from {{ ref('int_bases') }}
    where relation = 'delegates' and not is_ambiguous
),

-- The extractor writes `type Pet = Cat | Dog` as an alias that delegates to each of two bases.
unions as materialized (
    select type_id from bases
    where lookup = 'each'
    group by type_id
    having count(*) > 1
),

-- What only stands for a union, as a second alias or a type parameter does, is one too.
composites as materialized (
    select type_id from unions
    union
    select ancestors.type_id
    from {{ ref('int_ancestors') }} as ancestors
    inner join {{ ref('int_entities') }} as entities on ancestors.type_id = entities.entity_id
    where
        ancestors.ancestor_id in (select unions.type_id from unions)
        and coalesce(entities.kind, 'type') = 'type'
        and ancestors.type_id not in (select own.owner_id from {{ ref('int_own_members') }} as own)
),

-- A union within a union is flattened.
parts as (
    select type_id, base_id as alternative_id, arguments, 1 as depth from bases
    semi join composites on bases.type_id = composites.type_id
    union
    select
        parts.type_id,
        bases.base_id as alternative_id,
        {{ substitute('bases.arguments', 'parts.arguments') }}[:{{ max_term_size() }}]
            as arguments,
        parts.depth + 1 as depth
    from parts
    inner join bases on parts.alternative_id = bases.type_id
    semi join composites on parts.alternative_id = composites.type_id
    where parts.depth < {{ max_depth }}
)

select distinct parts.type_id, parts.alternative_id, parts.arguments from parts
anti join composites on parts.alternative_id = composites.type_id
