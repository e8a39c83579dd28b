{{ config(materialized='table_function', parameters=['node_ids']) }}

with symbols as materialized (
    select * from {{ ref('kb_nodes') }}
    where
        id in (select unnest(node_ids::uuid[]))
        and type = 'Symbol'
        and (attrs ->> 'test') = 'true'
        -- A fixture can be named like a test.
        and id not in (
            select edges.dst_id from {{ ref('kb_edges') }} as edges
            where edges.type = 'USES_FIXTURE'
        )
),

runners as (
    select * from {{ ref('kb_test_runners') }}
),

by_language as (
    select *, unnest(languages) as language from runners
),

local_functions as (
    select symbols.id
    from symbols
    inner join {{ ref('kb_nodes') }} as around
        on symbols.repo = around.repo and symbols.path = around.path
    where
        symbols.kind in ('function', 'method')
        and around.kind in ('function', 'method')
        and starts_with(symbols.name, around.name || '.')
),

-- An inherited test runs in the file of the class that inherits it.
pairs as materialized (
    select
        symbols.id,
        coalesce(classes.class_id, symbols.id) as scope_id,
        coalesce(classes.repo, symbols.repo) as repo,
        coalesce(classes.path, symbols.path) as path,
        runners.rank,
        [symbols.short_name, coalesce(classes.path, symbols.path), classes.lineage] as texts,
        [runners.name_pattern, runners.path_pattern, runners.class_pattern] as patterns
    from symbols
    anti join local_functions on symbols.id = local_functions.id
    left join {{ ref('test_classes') }}((select list(given.id) from symbols as given)) as classes
        on symbols.id = classes.id
    inner join by_language as runners
        on symbols.language = runners.language and list_contains(runners.kinds, symbols.kind)
    where
        runners.attribute_pattern is null or list_bool_or(list_transform(
            (symbols.attrs -> 'attributes')::varchar[],
            lambda written: regexp_matches(written, runners.attribute_pattern)
        ))
),

trials as (
    select id, scope_id, rank, unnest(texts) as text, unnest(patterns) as pattern from pairs
),

-- DuckDB compiles a pattern anew for each row, so each text is tried only once.
misfits as (
    select unnest(list((id, scope_id, rank))) as pair
    from trials
    where pattern is not null
    group by text, pattern
    having not regexp_matches(any_value(text), pattern)
),

candidates as materialized (
    select id, scope_id, repo, path, rank from pairs
    anti join misfits on (pairs.id, pairs.scope_id, pairs.rank) = misfits.pair
),

folders as materialized (
    select repo, path, unnest({{ ancestor_paths(parent_path('path')) }}) as folder
    from candidates
    group by repo, path
),

marker_globs as (
    select rank, unnest(markers) as marker from runners
),

markers as (
    select folders.repo, folders.path, marker_globs.rank, folders.folder
    from folders
    inner join {{ ref('kb_nodes') }} as files
        on folders.repo = files.repo and folders.folder = {{ parent_path('files.path') }}
    inner join marker_globs on files.short_name glob marker_globs.marker
    where files.type = 'File'
),

requirements as (
    select folders.repo, folders.path, runners.rank, length(folders.folder) as nearness
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as packages on edges.dst_id = packages.id
    inner join runners on packages.short_name glob runners.package
    inner join {{ ref('kb_nodes') }} as projects on edges.src_id = projects.id
    inner join folders
        on
            projects.repo = folders.repo
            and folders.folder = {{ parent_path("coalesce(projects.path, '')") }}
    where edges.type = 'REQUIRES'
),

imports as (
    select outside.repo, outside.path, runners.rank
    from {{ ref('kb_unresolved') }} as outside
    inner join runners on outside.failed_at glob runners.imports
    where outside.type = 'IMPORTS'
)

select
    candidates.id,
    candidates.scope_id,
    candidates.rank,
    case runners.runs_in
        when 'nearest' then max(markers.folder)
        when 'outermost' then min(markers.folder)
        else ''
    end as folder
from candidates
inner join runners on candidates.rank = runners.rank
left join markers
    on
        (candidates.repo, candidates.path, candidates.rank)
        = (markers.repo, markers.path, markers.rank)
left join requirements
    on
        (candidates.repo, candidates.path, candidates.rank)
        = (requirements.repo, requirements.path, requirements.rank)
left join imports
    on
        (candidates.repo, candidates.path, candidates.rank)
        = (imports.repo, imports.path, imports.rank)
group by candidates.id, candidates.scope_id, candidates.rank, runners.runs_in
-- The first runner for which the repository has every sign, or else the one with the most.
qualify row_number() over (
    partition by candidates.id, candidates.scope_id
    order by
        any_value(runners.package is not null and requirements.rank is null)
        or any_value(runners.imports is not null and imports.rank is null),
        any_value(runners.markers is not null and markers.rank is null),
        any_value(runners.imports) is null,
        max(requirements.nearness) filter (runners.runs_in = 'nearest') desc nulls last,
        candidates.rank asc
) = 1
