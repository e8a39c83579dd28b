{{ config(materialized='table') }}

with recursive

imports as (
    select * from {{ ref('stg_odoo_imports') }}
),

files as (
    select
        file_id,
        module_id,
        module,
        addon_path,
        regexp_replace(addon_path, '(/__init__)?\.py$', '') as import_path
    from {{ ref('int_odoo_paths') }}
    where file_id is not null and ends_with(path, '.py')
),

wanted as (
    select
        files.file_id,
        files.module_id,
        [imports.statement_start, imports.position] as step,
        {{ odoo_import_path('files.addon_path', 'imports.dots', 'imports.path') }} as import_path
    from imports
    inner join files on imports.file_id = files.file_id
),

links as (
    select
        wanted.file_id,
        wanted.step,
        files.file_id as imported_id
    from wanted
    inner join files
        on wanted.module_id = files.module_id and wanted.import_path = files.import_path
),

-- Python runs a file at its first import. Imports nest depth first, so of all the chains of
-- imports that lead to a file, that is the one that sorts first.
chains (file_id, chain, visited) as (
    select
        file_id,
        []::integer[] as chain,
        [file_id] as visited
    from files
    where addon_path = module || '/__init__.py'
    union all
    select
        links.imported_id,
        min(chains.chain || links.step) as chain,
        list_append(arg_min(chains.visited, chains.chain), links.imported_id) as visited
    from chains
    inner join links on chains.file_id = links.file_id
    where not list_contains(chains.visited, links.imported_id)
    group by links.imported_id
)

select
    file_id,
    min(chain) as import_chain
from chains
group by file_id
