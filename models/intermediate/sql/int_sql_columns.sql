with recursive uses as (
    select * from {{ ref('int_sql_resolved') }}
),

definitions as materialized (
    select table_id, name, node_id, position, is_key from {{ ref('int_sql_names') }}
    where kind = 'column'
),

declared as materialized (
    select * from definitions
    where table_id is not null
    union all
    select definitions.* replace (uses.target_id as table_id)
    from definitions
    inner join uses on definitions.node_id = uses.node_id
    where uses.rule = 'sql.added_column'
),

stars as materialized (
    select declared.table_id, uses.target_id as source_id, uses.excluded
    from declared
    inner join uses on declared.node_id = uses.node_id
    where declared.name = '*'
),

-- A view or a model that selects `*` passes on the columns of its source. `union` ends a cycle.
passed as (
    select * from declared
    union
    select stars.table_id, passed.name, passed.node_id, null as position, false as is_key
    from passed
    inner join stars on passed.table_id = stars.source_id
    anti join declared on stars.table_id = declared.table_id and passed.name = declared.name
    where not list_contains(stars.excluded, passed.name)
)

select * from passed
where name != '*'
