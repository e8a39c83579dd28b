{{ config(materialized='table') }}

with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

files as (
    select * from {{ ref('stg_files') }}
    where repo in (select modules.repo from modules)
),

directories as (
    select distinct
        repo,
        unnest({{ ancestor_paths('directory') }}) as path
    from (select distinct files.repo, files.directory from files) as holders
),

ancestors as (
    select
        repo,
        path,
        unnest({{ ancestor_paths('path') }}) as ancestor
    from directories
),

owned as (
    select
        ancestors.repo,
        ancestors.path,
        modules.module_id,
        modules.name as module,
        rtrim(
            modules.name || '/' || ltrim(substr(ancestors.path, length(modules.path) + 1), '/'), '/'
        ) as addon_path
    from ancestors
    inner join modules on ancestors.repo = modules.repo and ancestors.ancestor = modules.path
    qualify
        row_number() over (
            partition by ancestors.repo, ancestors.path order by length(modules.path) desc
        ) = 1
)

select * from owned
union all by name
select
    files.repo,
    files.path,
    owned.module_id,
    owned.module,
    owned.addon_path || '/' || files.name as addon_path,
    files.file_id,
    files.node_id as file_node_id
from files
inner join owned on files.repo = owned.repo and files.directory = owned.path
