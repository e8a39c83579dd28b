with uses as (
    select * from {{ ref('int_orm_uses') }}
),

entities as (
    select distinct class_id, key_suffix from {{ ref('int_orm_tables') }}
),

embeddings as (
    select node_id, class_id from uses
    where role = 'embedded'
),

members as materialized (
    select members.*, symbols.kind, symbols.modifiers, symbols.language
    from {{ ref('int_framework_members') }} as members
    inner join {{ ref('stg_symbols') }} as symbols on members.node_id = symbols.node_id
    where
        members.class_id in (select entities.class_id from entities)
        or members.class_id in (select embeddings.class_id from embeddings)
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

fields as materialized (
    select
        members.class_id,
        members.node_id,
        members.position,
        marked.column_names is null as has_default_name,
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
)

select * exclude (has_default_name) from fields
union all by name
-- A table has the column of a plain field or that of a foreign key, so the kind need not be known.
select
    fields.* exclude (has_default_name)
    replace (fields.column_name || entities.key_suffix as column_name)
from fields
inner join entities on fields.class_id = entities.class_id
anti join fields as others
    on
        fields.class_id = others.class_id
        and fields.column_name || entities.key_suffix = others.column_name
where fields.has_default_name and entities.key_suffix is not null
union all by name
select holders.class_id, fields.node_id, fields.is_marked, fields.column_name
from members as holders
inner join embeddings on holders.node_id = embeddings.node_id
inner join fields on embeddings.class_id = fields.class_id
union all by name
-- The columns of a table that is no class.
select class_id, node_id, true as is_marked, column_name from uses
where role = 'field' and not is_fluent and column_name is not null
