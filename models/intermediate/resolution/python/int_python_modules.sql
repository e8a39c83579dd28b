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
        regexp_replace(path, '(^|/)__init__\.\w+$|\.\w+$', '') as location
    from files
),

-- A stub beside its module would define every name twice, so the module's own source is taken.
sources as (
    select * from located
    qualify row_number() over (partition by repo, location order by extension, path desc) = 1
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
    nullif(trim(
        roots.name || '.' || replace(ltrim(folders.location[length(folders.folder) + 1:], '/'), '/', '.'),
        '.'
    ), '') as full_name
from folders
inner join roots on folders.repo = roots.repo and folders.folder = roots.directory
where folders.folder != folders.location or roots.name != '' or folders.location = ''
qualify
    row_number() over (
        partition by folders.file_id
        order by
            roots.name = '',
            roots.is_declared and roots.directory != '' desc,
            length(folders.folder) desc,
            roots.name
    ) = 1
