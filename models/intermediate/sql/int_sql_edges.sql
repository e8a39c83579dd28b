{{ config(materialized='table') }}

with resolved as (
    select * from {{ ref('int_sql_resolved') }}
    where target_id is not null
),

table_columns as materialized (
    select * from {{ ref('int_sql_columns') }}
),

-- Each way in which a reference can name a column.
spellings as materialized (
    select
        table_id,
        node_id,
        name,
        unnest([name, position::varchar, '*', if(is_key, '(primary key)', null)]) as spelling
    from table_columns
),

targeted as (
    select *, target_id as dst_id from resolved
    where column_name is null
    union all by name
    select resolved.*, spellings.node_id as dst_id
    from resolved
    inner join spellings
        on
            resolved.target_id = spellings.table_id
            and {{ loose_name('resolved.column_name') }} = {{ loose_name('spellings.spelling') }}
    where
        (resolved.is_loose or resolved.column_name = spellings.spelling)
        and not coalesce(list_contains(resolved.excluded, spellings.name), false)
    qualify rank() over (
        partition by resolved.node_id, resolved.target_id, resolved.column_name
        order by resolved.column_name = spellings.spelling desc
    ) = 1
),

edges as (
    select
        targeted.*,
        case
            when targeted.into_name is null then targeted.node_id
            when targeted.into_column is null then targeted.into_id
            else filled.node_id
        end as src_id
    from targeted
    left join spellings as filled
        on targeted.into_id = filled.table_id and targeted.into_column = filled.spelling
)

select
    repo,
    src_id,
    dst_id,
    type,
    -- The statement that fills or alters a table may stand in another file than the table.
    {{ without_nulls("json_object(
        'lines', list(distinct line order by line) filter (
            where line is not null and (into_name is null or into_id = node_id)
        ),
        'rule', min(rule)
    )") }} as attrs
from edges
where src_id != dst_id
group by repo, src_id, dst_id, type
