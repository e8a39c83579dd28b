{{ config(materialized='table') }}

with folders_of_files as (
    select distinct
        repo,
        directory
    from {{ ref('stg_files') }}
),

folders as (
    select distinct
        repo,
        unnest({{ ancestor_paths('directory') }}) as path
    from folders_of_files
),

named as (
    select
        repo,
        path,
        {{ base_name('path') }} as name,
        {{ parent_path('path') }} as directory
    from folders
    where path != ''
)

select
    *,
    {{ node_id('repo', "'Directory'", 'path', 'name') }} as node_id
from named
