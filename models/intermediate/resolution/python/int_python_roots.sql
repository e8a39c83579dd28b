{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_code_files') }}
    where family = 'python' and not is_library
),

declared as (
    select repo, path as directory, name, project_id
    from {{ ref('int_project_entries') }}
    where registry = 'pypi' and kind = 'source_root'
),

given as (
    select repo, directory, name from {{ ref('int_given_roots') }}
    where family = 'python'
),

packages as (
    select distinct repo, directory from files
    where starts_with(name, '__init__.')
),

-- Python puts a script's folder on its path, and test runners the folder above a package.
implied as (
    select repo, directory from files
    union
    select packages.repo, {{ parent_path('packages.directory') }} as directory from packages
    -- A package that a framework names is imported by that name, and hides no module of Python's.
    anti join given on packages.repo = given.repo and packages.directory = given.directory
    except
    select repo, directory from packages
),

roots as (
    select *, true as is_declared, false as is_global from declared
    union all by name
    select *, true as is_declared, true as is_global from given
    union all by name
    select *, '' as name, false as is_declared, false as is_global from implied
    union all by name
    select distinct repo, '' as directory, '' as name, false as is_declared, false as is_global
    from files
)

select distinct * from roots
