{{ config(materialized='table_function', parameters=['old_version', 'new_version']) }}

with symbols as (
    select * from {{ ref('kb_states') }}
    where type = 'Symbol'
),

versions as (
    select * from {{ ref('kb_versions') }}
),

ends as (
    select
        repo,
        any_value(position) filter (name = old_version) as old_position,
        any_value(position) filter (name = new_version) as new_position
    from versions
    group by repo
),

sides as (
    select
        symbols.*,
        ends.old_position between symbols.first_position and symbols.last_position as is_old,
        ends.new_position between symbols.first_position and symbols.last_position as is_new
    from symbols
    inner join ends on symbols.repo = ends.repo
    -- A file that stood unchanged through both versions holds no difference.
    where is_old != is_new
    -- Nor does a symbol that is the same on both sides.
    qualify count(*) over (partition by lineage_id, path, name, hash) = 1
),

numbered as (
    select
        *,
        row_number() over (partition by lineage_id, is_old order by path, name) as copy_number
    from sides
),

older as (
    select * from numbered
    where is_old
),

newer as (
    select * from numbered
    where is_new
)

select
    case
        when older.hash is null then 'added'
        when newer.hash is null then 'removed'
        when older.hash = newer.hash then 'moved'
        when older.short_name != newer.short_name then 'renamed'
        when older.signature != newer.signature then 'signature changed'
        else 'changed'
    end as change,
    coalesce(newer.repo, older.repo) as repo,
    coalesce(newer.kind, older.kind) as kind,
    coalesce(newer.name, older.name) as name,
    coalesce(newer.path, older.path) as path,
    coalesce(newer.line_start, older.line_start) as line,
    older.name as old_name,
    older.path as old_path,
    older.signature as old_signature,
    newer.signature,
    coalesce(newer.lineage_id, older.lineage_id) as lineage_id
from older
full join newer on older.lineage_id = newer.lineage_id and older.copy_number = newer.copy_number
order by repo, path, line, name, change
{{ limit_or_error(
    'old_version in (select name from versions) and new_version in (select name from versions)',
    "'there is no version ' || old_version || ', or none ' || new_version"
) }}
