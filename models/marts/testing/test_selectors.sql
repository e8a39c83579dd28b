{{ config(materialized='table_function', parameters=['node_ids']) }}

{%- set parameters = "'\\((?:[^()]|\\([^()]*\\))*\\)|#\\d+'" %}
{%- set values = {
    'path': 'local_path',
    'folder': parent_path('local_path'),
    'dotted_path': "replace(regexp_replace(local_path, '(/__init__)?\\.\\w+$', ''), '/', '.')",
    'component': 'component',
    'class': "namespace || replace(class_name, '.', nesting)",
    'qualified': "replace(qualified, '.', nesting)",
    'name': 'short_name',
    'title': title_pattern('title'),
    'line': 'line::varchar',
} %}

with found as materialized (
    select * from {{ ref('test_runs') }}(node_ids)
),

nodes as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', 'select unnest([id, scope_id]) as id from found') }}
),

runs as (
    select
        runs.id,
        runs.scope_id,
        runs.rank,
        coalesce(runs.folder, '') as folder,
        tests.repo,
        tests.path,
        tests.line_start as line,
        tests.name,
        tests.edit_policy,
        tests.short_name,
        scopes.module as component,
        regexp_replace(
            ltrim(substr(scopes.path, coalesce(length(runs.folder), 0) + 1), '/'), '^-', './-'
        ) as local_path,
        regexp_replace(scopes.name, {{ parameters }}, '', 'g') as scope_name,
        left(scopes.full_name, length(scopes.full_name) - length(scope_name)) as namespace,
        if(runs.id = runs.scope_id, scope_name, scope_name || '.' || tests.short_name) as qualified,
        regexp_replace(qualified, '\.?[^.]*$', '') as class_name,
        -- A title that is no string literal is only known at run time.
        regexp_matches(tests.attrs ->> 'signature', '^[\w.]+[( ]\s*[''"`]') as is_literal,
        if(is_literal, tests.short_name, '%s') as title
    from found as runs
    inner join nodes as tests on runs.id = tests.id
    inner join nodes as scopes on runs.scope_id = scopes.id
),

picks as (
    select
        runs.*,
        runners.* exclude (rank, target, filter),
        {{ filled('runners.target', values) }} as target,
        {{ filled('runners.filter', values) }} as filter
    from runs
    inner join {{ ref('kb_test_runners') }} as runners on runs.rank = runners.rank
)

select
    id,
    repo,
    path,
    line,
    name,
    edit_policy,
    runner,
    folder,
    {{ shell_line('picks', 'selector', '[picks.target]', '[picks.filter]') }} as selector,
    scope_id,
    rank,
    target,
    filter
from picks
