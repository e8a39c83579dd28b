{{ config(materialized='table', meta={'only_with': ['int_orm_uses']}) }}

with uses as (
    select * from {{ ref('int_orm_uses') }}
),

entities as materialized (
    select * from {{ ref('int_orm_tables') }}
),

members as materialized (
    select members.*, symbols.kind, symbols.modifiers, symbols.language
    from {{ ref('int_framework_members') }} as members
    inner join {{ ref('stg_symbols') }} as symbols on members.node_id = symbols.node_id
    where members.class_id in (select entities.class_id from entities)
    qualify
        members.position = min(members.position) over (partition by members.class_id, members.name)
),

marks as (
    select members.class_id, members.node_id, uses.role, uses.settings, uses.column_name
    from members
    inner join uses on members.node_id = uses.node_id
    where not uses.is_fluent
    union all
    select members.class_id, members.node_id, uses.role, uses.settings, uses.column_name
    from members
    inner join uses on members.class_id = uses.class_id and members.name = uses.member_name
),

marked as (
    select
        class_id,
        node_id,
        nullif(list_distinct(list(column_name)), []) as column_names,
        min(settings ->> 'column_suffix') as suffix,
        bool_or(role = 'ignored') as is_ignored
    from marks
    where role in ('field', 'ignored')
    group by class_id, node_id
),

fields as (
    select
        members.class_id,
        members.node_id,
        members.position,
        marked.node_id is not null as is_marked,
        unnest(coalesce(marked.column_names, [concat(members.name, marked.suffix)])) as column_name
    from members
    left join marked on members.class_id = marked.class_id and members.node_id = marked.node_id
    where
        not marked.is_ignored
        or (
            marked.node_id is null
            and members.role = 'value'
            and not list_has_any(members.modifiers, ['static', 'const', 'transient'])
            -- `STATUS`, a list of choices, often stands beside the field `status`.
            and not (members.language = 'python' and regexp_matches(members.name, '^__|^[^a-z]*$'))
        )
    union all by name
    -- The columns of a table that is no class.
    select class_id, node_id, true as is_marked, column_name from uses
    where role = 'field' and not is_fluent and column_name is not null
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
