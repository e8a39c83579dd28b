{{ config(materialized='table') }}

with

uses as (
    select * from {{ ref('stg_odoo_template_uses') }}
),

templates as (
    select * from {{ ref('int_odoo_templates') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

-- Only scripts use these templates.
symbols as (
    select * from {{ ref('stg_symbols') }}
    where language != 'python'
),

module_names as (
    select name from modules
),

-- A script may make a template as it runs, and some series go by an extension's name.
possible_names as (
    select name from uses
    where type = 'REGISTERS'
    union all
    select short_name as name from templates
    where is_extension
)

select
    uses.file_id,
    paths.repo,
    paths.path,
    uses.line,
    coalesce(holders.template_id, symbols.node_id, paths.file_node_id) as src_id,
    uses.type,
    uses.name,
    templates.template_id as dst_id,
    case
        when templates.template_id is not null then null
        when not (coverage.sees_all_code and modules.is_loaded) then 'unknown'
        when uses.name in (from possible_names) then 'unknown'
        when split_part(uses.name, '.', 1) not in (from module_names) then 'unknown'
        else 'missing'
    end as reason
from uses
inner join paths on uses.file_id = paths.file_id
inner join modules on paths.module_id = modules.module_id
inner join coverage on paths.module_id = coverage.module_id
left join templates as holders on uses.file_id = holders.file_id and uses.template = holders.name
left join symbols on uses.file_id = symbols.file_id and uses.symbol = symbols.symbol
left join templates on uses.name = templates.short_name and not templates.is_extension
where uses.type != 'REGISTERS'
-- Modules that are never loaded together may each have a template of one name.
qualify rank() over (
    partition by uses.file_id, uses.name
    order by
        templates.module_id = modules.module_id desc,
        list_contains(modules.visible_ids, templates.module_id) desc
) = 1
