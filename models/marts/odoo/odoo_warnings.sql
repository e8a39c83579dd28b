{{ config(materialized='table') }}

with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

dependencies as (
    select * from {{ ref('int_odoo_dependencies') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

undeclared as (
    select * from {{ ref('int_odoo_undeclared_dependencies') }}
)

select
    'dependency_cycle' as rule,
    modules.repo,
    modules.name as module,
    modules.manifest_path as path,
    null::integer as line,
    'depends on ' || needed.name || ', which leads back to it' as message
from modules
inner join dependencies on modules.module_id = dependencies.module_id
inner join modules as needed on dependencies.dependency_id = needed.module_id
where list_contains(needed.visible_ids, modules.module_id)

union all
select
    'not_loaded' as rule,
    repo,
    name as module,
    manifest_path as path,
    null as line,
    if(
        is_for_other_series,
        'has the version ' || version || ', which Odoo ' || server_series || ' refuses',
        'needs ' || obstacle || ', which Odoo does not load'
    ) as message
from modules
-- A module that is its own obstacle in another way is not meant to load, or is in a cycle.
where is_installable and copy_rank = 1 and (is_for_other_series or obstacle != name)

union all
select
    'duplicate_module' as rule,
    modules.repo,
    modules.name as module,
    modules.manifest_path as path,
    null as line,
    'is also at ' || chosen.manifest_path || ' in ' || chosen.repo || ', which is used' as message
from modules
inner join modules as chosen on modules.name = chosen.name and chosen.copy_rank = 1
-- Two worktrees of a repository are meant to hold the same modules.
where
    (split_part(modules.repo, '@', 1), modules.path)
    != (split_part(chosen.repo, '@', 1), chosen.path)

union all
select
    'undeclared_dependency' as rule,
    repo,
    module,
    path,
    line,
    'extends ' || extended || ' and does not depend on ' || provider as message
from undeclared

union all
select
    'missing_data_file' as rule,
    modules.repo,
    modules.name as module,
    modules.manifest_path as path,
    null as line,
    'lists ' || data_files.entry || ', which is not among the indexed files' as message
from data_files
inner join modules on data_files.module_id = modules.module_id
where data_files.file_id is null and modules.is_installable

order by all
