{{ config(materialized='table') }}

with uses as (
    select * exclude (last_line, arguments) from {{ ref('int_framework_uses') }}
    where topic = 'entities'
),

arguments as (
    select
        use_id,
        min(node_id) filter (where parameter = 'class') as class_id,
        -- A name that cannot be read must not give way to the default one.
        min(coalesce(text, {{ hole() }})) filter (where parameter = 'table' and key is null)
            as table_name,
        min(text) filter (where parameter = 'schema') as schema_name,
        min(text) filter (where parameter = 'column' and key is null) as column_name,
        min(coalesce(text, name)) filter (where parameter = 'member') as member_name,
        min(object_id) filter (where parameter = 'receiver') as receiver_id,
        list_sort(list_distinct(list(key) filter (where parameter = 'options'))) as option_keys
    from {{ ref('int_framework_arguments') }}
    where use_id in (select uses.use_id from uses)
    group by use_id
),

described as (
    select
        uses.*,
        arguments.* exclude (use_id),
        (uses.settings ->> 'is_fluent') is not null as is_fluent
    from uses
    left join arguments on uses.use_id = arguments.use_id
),

-- A fluent call is about the class that its receiver was made for, or that the class around it
-- configures.
configuring as (
    select
        described.* replace (
            coalesce(builders.class_id, configurations.class_id) as class_id
        )
    from described
    left join described as builders
        on described.receiver_id = builders.object_id and builders.role = 'entity'
    left join described as configurations
        on
            described.parent_id = configurations.node_id
            and configurations.role = 'entity'
            and configurations.form = 'base'
    where described.is_fluent
),

placed as (
    select
        * replace (
            coalesce(class_id, if(symbol_name = '__table__', parent_id, node_id)) as class_id
        )
    from described
    where not is_fluent
    union all by name
    select
        configuring.* replace (
            coalesce(members.class_id, configuring.class_id) as class_id,
            coalesce(members.member_name, configuring.member_name) as member_name
        )
    from configuring
    left join configuring as members
        on configuring.receiver_id = members.object_id and members.role = 'member'
)

select distinct
    repo,
    path,
    -- No other use needs its line, so code that only moves changes no row.
    if(role = 'query', line, null) as line,
    split_part(rule, '.', 1) as framework,
    role,
    settings,
    is_fluent,
    library,
    node_id,
    symbol_name,
    class_id,
    table_name,
    schema_name,
    member_name,
    column_name,
    option_keys
from placed
