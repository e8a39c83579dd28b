{%- set pseudo_columns = [
    '*', '(primary key)', '_rowid_', 'ctid', 'current_role', 'current_schema', 'current_user',
    'default', 'level', 'oid', 'rowid', 'rownum', 'session_user', 'sysdate', 'systimestamp',
    'tableoid', 'user', 'xmax', 'xmin',
] -%}
{%- set migration = '(?i)migrat|alembic|changelog|upgrade|(^|/)v?\d+[._-]' -%}
{%- set undoing = '(?i)(^|[/._-])(down|revert|rollback|undo)[/.]|(^|/)u\d+[._]' -%}
{{ config(materialized='table', meta={'reach': {
    'stg_files': whole_if("regexp_matches(path, '" ~ migration ~ "')"),
    'stg_symbols': whole_if(
        'node_id in (select node_id from int_sql_names union all select node_id from int_sql_resolved)'
    ),
}}) }}

with resolved as (
    select * from {{ ref('int_sql_resolved') }}
),

symbols as not materialized (
    select
        node_id, blob_key, symbol, path, line_start,
        regexp_matches(concat(' ', array_to_string(attributes, ' ')), ' @?Column\b')
            as is_marked_as_column
    from {{ ref('stg_symbols') }}
),

component_paths as (
    {{ given_rows('component_paths', 'repo, path') }}
),

-- A repository may have a table of one name for each of several databases. Any may be meant.
tables as (
    select
        definitions.node_id as table_id,
        hash(definitions.repo, {{ loose_name('definitions.name') }}) as table_key,
        bool_and(complete.symbol is not null) over (partition by table_key) as is_complete
    from {{ ref('int_sql_definitions') }} as definitions
    inner join symbols on definitions.node_id = symbols.node_id
    left join {{ ref('stg_sql_complete_tables') }} as complete
        on symbols.blob_key = complete.blob_key and symbols.symbol = complete.symbol
    -- A framework adds the columns of its models to a table that one of its components creates.
    anti join component_paths
        on definitions.repo = component_paths.repo and symbols.path = component_paths.path
),

changes as (
    select table_columns.table_id, table_columns.name, symbols.path, 1 as change
    from {{ ref('int_sql_columns') }} as table_columns
    inner join symbols on table_columns.node_id = symbols.node_id
    union all
    select target_id as table_id, column_name as name, path, -1 as change from resolved
    where rule = 'sql.dropped_column'
),

-- Migrations have no order that all tools share, so a column is there if it was added more often
-- than it was dropped.
table_columns as (
    select
        tables.table_key,
        changes.name,
        sum(changes.change) > 0 as is_there,
        min(changes.change) < 0 as was_dropped
    from changes
    inner join tables on changes.table_id = tables.table_id
    where not regexp_matches(changes.path, '{{ undoing }}')
    group by tables.table_key, tables.table_id, changes.name
),

-- A name that could belong to several tables has a row for each, and is missing if all lack it.
missing as materialized (
    select
        uses.repo,
        uses.path,
        coalesce(uses.line, symbols.line_start) as line,
        uses.column_name,
        string_agg(distinct uses.name, '` or `' order by uses.name) as table_names,
        bool_or(table_columns.was_dropped) is true as was_dropped,
        bool_and(uses.is_certain) as is_in_query
    from resolved as uses
    semi join {{ ref('int_files_checked') }} as files
        on uses.repo = files.repo and uses.path = files.path and 'missing_column' in files.rules
    left join symbols on uses.node_id = symbols.node_id
    left join tables on uses.target_id = tables.table_id
    left join table_columns
        on
            tables.table_key = table_columns.table_key
            and {{ loose_name('uses.column_name') }} = {{ loose_name('table_columns.name') }}
            and (uses.is_loose or uses.column_name = table_columns.name)
    -- A migration is written for the tables as they then were.
    where
        uses.column_name not in {{ pseudo_columns }}
        and not regexp_matches(uses.path, '{{ migration }}')
    group by all
    having
        bool_or(table_columns.is_there) is not true
        and bool_and(tables.is_complete is true)
        -- An entity also has fields that are no columns.
        and bool_and(uses.is_certain or (
            ends_with(uses.rule, '.field') and uses.path = symbols.path
            and (table_columns.was_dropped is true or symbols.is_marked_as_column)
        ))
),

-- A migration that names a column without declaring it may add it in a way that is not read.
in_migrations as (
    select files.repo, lower(words.word) as word
    from {{ ref('stg_files') }} as files
    inner join {{ ref('stg_words') }} as words on files.file_id = words.file_id
    anti join changes on files.path = changes.path and lower(words.word) = changes.name
    where
        regexp_matches(files.path, '{{ migration }}')
        and files.repo in (select missing.repo from missing)
)

select
    repo,
    path,
    line,
    'missing_column' as rule,
    -- A framework's settings can give an entity's field another column than its default one.
    if(is_in_query or was_dropped, 'error', 'warning') as severity,
    format('`{}` is no column of `{}`. Restore it, or correct the name.', column_name, table_names)
        as message
from missing
where was_dropped or (repo, column_name) not in (select (repo, word) from in_migrations)
