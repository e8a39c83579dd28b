{{ config(materialized='table', meta={'by_key': ['stg_files', 'stg_symbols']}) }}

with

strings as (
    select * from {{ ref('stg_odoo_orm_strings') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

python_files as (
    select * from {{ ref('int_odoo_python_files') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
    where kind != 'comment'
),

sites as (
    select distinct file_id, name_start from strings
),

enclosing as (
    select
        sites.file_id,
        sites.name_start,
        arg_max(symbols.node_id, (symbols.text_start, symbols.symbol)) as symbol_id
    from sites
    inner join symbols
        on
            sites.file_id = symbols.file_id
            and sites.name_start between symbols.text_start and symbols.text_end
    group by sites.file_id, sites.name_start
)

select
    strings.file_id,
    strings.line,
    coalesce(enclosing.symbol_id, paths.file_node_id) as src_id,
    paths.module_id,
    strings.role,
    strings.name,
    strings.is_conditional,
    -- A test or a migration, which the module does not import, may make what it names.
    modules.is_loaded
    and python_files.file_id is not null
    and not strings.is_optional as is_required
from strings
inner join paths on strings.file_id = paths.file_id
inner join modules on paths.module_id = modules.module_id
left join python_files on strings.file_id = python_files.file_id
left join enclosing
    on strings.file_id = enclosing.file_id and strings.name_start = enclosing.name_start
