{%- set program -%}
    (^|/)(([Mm]ain|Program|\w+Application|manage|next\.config)\.\w+|index\.html)$
{%- endset -%}
{%- set aside = '(?i)(^|/)(_?examples?|samples?|demos?|docs?|bench\w*|tools|scripts|xtask)/' -%}
{{ config(materialized='table_function', parameters=['library := null']) }}

with recursive symbols as materialized (
    select
        nodes.id, nodes.repo, nodes.path, nodes.short_name, nodes.language,
        nodes.attrs ->> 'visibility' as visibility,
        fans.may_be_entry,
        nodes.kind in ({{ unused_kinds() }}) as is_candidate,
        parents.src_id as parent_id
    from {{ ref('kb_nodes') }} as nodes
    inner join {{ ref('kb_symbol_fan') }} as fans on nodes.id = fans.id
    inner join {{ ref('kb_edges') }} as parents
        on nodes.id = parents.dst_id and parents.type = 'CONTAINS'
    semi join {{ ref('kb_nodes') }} as holders
        on parents.src_id = holders.id and holders.type in ('File', 'Symbol')
),

projects as (
    select repo, {{ parent_path('path') }} as folder from {{ ref('kb_nodes') }}
    where type = 'Project'
),

files as (
    select
        files.repo,
        files.path,
        any_value(files.attrs ->> 'test') is not null as is_test,
        coalesce(arg_max(projects.folder, length(projects.folder)), '') as project
    from {{ ref('kb_nodes') }} as files
    left join projects
        on files.repo = projects.repo and starts_with(files.path, projects.folder || '/')
    where files.type = 'File'
    group by files.repo, files.path
),

-- A project that serves a route or starts a program is an application. Any other is a library.
applications as (
    select distinct repo, project from files
    where
        not is_test
        and not regexp_matches(path[length(project) + 1:], '{{ aside }}')
        and (
            regexp_matches(path, '{{ program }}')
            or (repo, path) in (select (repo, path) from {{ ref('kb_routes') }})
        )
),

-- A mixin's method may replace one of a class that it is combined with, and no edge says so.
mixins as (
    select dst_id as id from {{ ref('kb_edges') }}
    where type = 'EXTENDS'
    qualify count(*) over (partition by src_id) > 1
),

shared_names as (
    select short_name from symbols
    group by short_name
    having count(*) > 1
),

roots as (
    select symbols.id
    from symbols
    inner join files on symbols.repo = files.repo and symbols.path = files.path
    left join applications
        on files.repo = applications.repo and files.project = applications.project
    where
        symbols.is_candidate
        and (
            symbols.may_be_entry
            or (symbols.parent_id in (from mixins) and symbols.short_name in (from shared_names))
            -- A routine or a type of a database is used from outside.
            or symbols.language in ('sql', 'prisma')
            or (
                coalesce(library::boolean, applications.repo is null)
                and symbols.visibility in ('public', 'protected')
                and not regexp_matches(symbols.path, '(^|/)internal/')
            )
        )
    union all
    select id from {{ ref('kb_nodes') }}
    where type not in ('Symbol', 'Section', 'Doc')
),

links as materialized (
    select src_id, dst_id from {{ ref('kb_edges') }}
    where type in ({{ given_values('dependency_edges') }}, 'EXPOSES')
    union all
    -- A field, a constructor or a module's variable lives as long as what holds it.
    select parent_id as src_id, id as dst_id from symbols
    where not is_candidate
    union all
    select id as src_id, parent_id as dst_id from symbols
),

reached (id) as (
    select id from roots
    union
    select links.dst_id from reached inner join links on reached.id = links.src_id
)

select
    nodes.full_name as name,
    nodes.kind,
    nodes.path,
    nodes.line_start as line,
    nodes.line_end - nodes.line_start + 1 as lines,
    fans.fan_in as dead_users,
    nodes.repo,
    nodes.id
from symbols
inner join {{ ref('kb_nodes') }} as nodes on symbols.id = nodes.id
inner join {{ ref('kb_symbol_fan') }} as fans on symbols.id = fans.id
where
    symbols.is_candidate
    and symbols.id not in (select reached.id from reached)
    -- What lies within dead code is not listed again.
    and symbols.parent_id in (select reached.id from reached)
    and coalesce(nodes.addon_kind, '') not in ('generated', 'vendor')
order by nodes.repo, nodes.path, nodes.line_start
