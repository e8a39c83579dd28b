{%- set dialects = [
    'postgres', 'postgresql', 'pg', 'mysql', 'mariadb', 'sqlite', 'sqlite3', 'h2', 'hsql', 'hsqldb',
    'derby', 'oracle', 'mssql', 'sqlserver',
] | join('|') -%}

with names as (
    select * from {{ ref('int_sql_sought') }}
),

definitions as (
    select * from {{ ref('int_sql_definitions') }}
),

candidates as (
    select
        names.*,
        definitions.node_id as target_id,
        -- The nearest wins: the same file, else the most folders in common.
        row(
            names.kind = definitions.kind or definitions.kind = 'temporary_table',
            len(list_intersect(
                {{ ancestor_paths('names.path') }}, {{ ancestor_paths('definitions.path') }}
            )),
            names.qualifier is not distinct from definitions.qualifier,
            names.name = definitions.name,
            not definitions.is_in_program
        ) as closeness,
        -- One table may be written once for each kind of database, and anew by a later migration.
        if(
            definitions.kind = 'table',
            row(definitions.qualifier, regexp_replace(
                lower(definitions.path), '(migrations?/|alembic/).*|\b({{ dialects }})\b', '\1', 'g'
            ))::varchar,
            definitions.node_id::varchar
        ) as identity
    from names
    inner join definitions
        on
            names.repo = definitions.repo
            and {{ loose_name('names.name') }} = {{ loose_name('definitions.name') }}
    where
        (names.is_loose or names.name = definitions.name)
        and (
            coalesce(names.qualifier = definitions.qualifier, names.qualifier is null)
            -- An entity may name the default schema, which a definition leaves out.
            or (names.qualifier in ('public', 'dbo', 'main') and definitions.qualifier is null)
        )
        and case definitions.kind
            when 'temporary_table' then names.kind = 'table' and names.path = definitions.path
            -- A source that no YAML declares may be a table that a script creates.
            when 'table' then names.kind in ('table', 'source')
            else names.kind = definitions.kind
        end
),

closest as (
    select * from candidates
    qualify
        closeness = max(closeness) over (partition by repo, path, kind, qualifier, name, is_loose)
)

select
    repo,
    path,
    kind,
    qualifier,
    name,
    is_loose,
    count(distinct identity) > 1 as is_ambiguous,
    unnest(if(count(distinct identity) = 1, list(target_id), [null])) as target_id
from closest
group by repo, path, kind, qualifier, name, is_loose
