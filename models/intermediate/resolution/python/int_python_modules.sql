{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_code_files') }}
    where family = 'python' and not is_library
),

roots as (
    select * from {{ ref('int_python_roots') }}
),

located as (
    select
        file_id,
        repo,
        path,
        extension,
        -- Nothing can import a notebook, or a script with no extension, so they get a mark.
        if(
            starts_with(extension, 'py'),
            regexp_replace(path, '(^|/)__init__\.\w+$|\.\w+$', ''),
            path || '!'
        ) as location
    from files
),

-- A stub beside its module would define every name twice, so the module's own source is taken.
sources as (
    select * from located
    qualify row_number() over (partition by repo, location order by extension asc, path desc) = 1
),

packages as (
    select repo, location from sources
    where starts_with({{ base_name('path') }}, '__init__.')
),

-- A folder with no `__init__.py` inside a package is a namespace package rather than a root.
inner_roots as (
    select distinct within.repo, within.directory
    from (select *, unnest({{ ancestor_paths('directory') }}) as folder from roots) as within
    inner join packages on within.repo = packages.repo and within.folder = packages.location
    where not within.is_declared and within.directory != ''
),

folders as (
    select *, unnest({{ ancestor_paths('location') }}) as folder from sources
)

select
    folders.file_id,
    folders.repo,
    folders.location,
    {{ python_module('folders.repo', 'folders.location') }} as module,
    folders.path,
    nullif(rtrim({{ python_name('roots.name', 'folders.folder', 'folders.location') }}, '!'), '')
        as full_name
from folders
inner join roots on folders.repo = roots.repo and folders.folder = roots.directory
left join inner_roots on roots.repo = inner_roots.repo and roots.directory = inner_roots.directory
where folders.folder != folders.location or roots.name != '' or folders.location = ''
qualify
    row_number() over (
        partition by folders.file_id
        order by
            roots.name = '' asc,
            roots.is_declared and roots.directory != '' desc,
            inner_roots.directory is not null asc,
            length(folders.folder) desc,
            roots.name asc
    ) = 1
