{{ config(materialized='table', meta={'only_with': ['int_orm_uses']}) }}

with uses as (
    select * from {{ ref('int_orm_uses') }}
),

entities as materialized (
    select * from {{ ref('int_orm_tables') }}
),

fields as materialized (
    select * from {{ ref('int_orm_fields') }}
),

-- A subclass may keep its own fields in the table of its base.
heirs as (
    select heirs.node_id as class_id, bases.node_id as base_id
    from {{ ref('int_definitions') }} as heirs
    inner join {{ ref('int_ancestors') }} as ancestors on heirs.entity_id = ancestors.type_id
    inner join {{ ref('int_definitions') }} as bases on ancestors.ancestor_id = bases.entity_id
    where heirs.node_id in (select entities.class_id from entities)
),

stored as (
    select class_id, node_id, is_marked, column_name from fields
    union all
    select heirs.base_id as class_id, fields.node_id, fields.is_marked, fields.column_name
    from fields
    inner join heirs on fields.class_id = heirs.class_id
    where fields.position = 0
),

mapped as (
    select *, class_id as node_id, framework || '.entity' as rule from entities
    union all by name
    select
        entities.*,
        stored.node_id,
        entities.framework || '.field' as rule,
        {{ unquoted_name('stored.column_name') }} as column_name
    from entities
    inner join stored on entities.class_id = stored.class_id
    where stored.is_marked or not entities.only_marked_fields
),

-- `prisma.user.findMany({where: {email}})` uses the model and its field `email`.
queried as (
    select
        repo,
        path,
        line,
        node_id,
        framework || '.query' as rule,
        settings ->> 'kind' as kind,
        lower(string_split(library, '.')[-2]) as name,
        unnest([null] || list_transform(option_keys, lambda key: lower(
            regexp_extract(key, '^\w+\.(?:(?:AND|OR|NOT)\.)*(\w+)', 1)
        ))) as column_name
    from uses
    where role = 'query'
)

select distinct repo, path, node_id, rule, 'table' as kind, qualifier, name, column_name, is_loose
from mapped
where name is not null
union all by name
select distinct *, false as is_loose from queried
