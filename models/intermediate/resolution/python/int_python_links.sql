{#- Where an absolute import is found, from the nearest to the furthest. -#}
{%- set above_file, in_dependency, given_here, given_elsewhere, installed = 1, 2, 3, 4, 5 -%}
{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_code_files') }}
),

-- The packages on the way are linked too: they tell where an import that fails was lost.
specifiers as (
    select distinct file_id, unnest({{ python_prefixes('specifier') }}) as specifier
    from {{ ref('int_specifiers') }}
    where family = 'python'
),

visible_projects as (
    select distinct project_files.file_id, visible.visible_id
    from {{ ref('int_project_files') }} as project_files
    inner join {{ ref('int_projects_visible') }} as visible
        on project_files.project_id = visible.project_id
    where project_files.registry = 'pypi'
),

locations as (
    select * from {{ ref('int_python_locations') }}
),

importable as (
    select * from {{ ref('int_python_importable') }}
),

relative_imports as (
    select
        specifiers.*,
        files.repo,
        {{ join_path(
            'files.directory',
            "repeat('../', length(specifier) - length(ltrim(specifier, '.')) - 1)"
            ~ " || replace(ltrim(specifier, '.'), '.', '/')"
        ) }} as location
    from specifiers
    inner join files on specifiers.file_id = files.file_id
    where starts_with(specifiers.specifier, '.')
),

candidates as materialized (
    select
        specifiers.*,
        importable.repo,
        importable.location,
        importable.has_file,
        importable.directory,
        case
            -- A script that imports its own name means another module.
            when
                importable.repo = files.repo
                and importable.directory = files.directory
                and importable.location || '.py' = files.path
                then null
            when
                importable.repo = files.repo
                and starts_with(files.path, ltrim(importable.directory || '/', '/'))
                then {{ above_file }}
            when visible_projects.file_id is not null then {{ in_dependency }}
            when importable.is_global
                then if(importable.repo = files.repo, {{ given_here }}, {{ given_elsewhere }})
            -- A package elsewhere in the repository is taken to be installed. A loose file is not.
            when
                importable.repo = files.repo
                and (importable.is_declared or {{ base_name('importable.directory') }} = 'src')
                then {{ installed }}
        end as distance
    from specifiers
    inner join files on specifiers.file_id = files.file_id
    inner join importable on specifiers.specifier = importable.full_name
    left join visible_projects
        on
            specifiers.file_id = visible_projects.file_id
            and importable.project_id = visible_projects.visible_id
),

-- A real module wins over a bare folder. Of the roots above the file, the deepest wins.
absolute_imports as (
    select distinct file_id, specifier, repo, location, has_file from candidates
    where distance is not null
    qualify
        rank() over (
            partition by file_id, specifier
            order by
                has_file desc,
                distance asc,
                if(distance = {{ above_file }}, length(directory), 0) desc
        ) = 1
),

imports as (
    select * from absolute_imports
    union all by name
    select * from relative_imports
    semi join
        locations
        on relative_imports.repo = locations.repo and relative_imports.location = locations.location
)

select
    file_id,
    specifier as name,
    -- Only folders with no `__init__.py` join into one package.
    if(
        has_file and count(*) over (partition by file_id, specifier) > 1,
        {{ ambiguous_name() }},
        {{ python_module('repo', 'location') }}
    ) as target
from imports
union all by name
-- Each module is a member of the package above it.
select
    {{ python_module('repo', parent_path('location')) }} as module,
    {{ base_name('location') }} as name,
    {{ python_module('repo', 'location') }} as target
from locations
where location != ''
