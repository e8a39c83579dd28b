{{ config(materialized='table') }}

with

classes as (
    select * from {{ ref('stg_odoo_classes') }}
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

zones as (
    select * from {{ ref('int_paths_zoned') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
    where kind = 'class' and language = 'python'
),

definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where family = 'python' and symbol is not null
),

named as (
    select
        classes.* exclude (declared_model, inherit_is_list),
        paths.repo,
        paths.path,
        paths.file_node_id,
        paths.module_id,
        paths.module,
        zones.edit_policy,
        python_files.file_id is not null as is_imported,
        python_files.file_id is not null and modules.is_loaded as is_loaded,
        case
            when classes.declared_model is not null then classes.declared_model
            when len(classes.inherit) = 1 and not classes.inherit_is_list then classes.inherit[1]
            -- Where no manifest states a series, a list of one is read as older code means it.
            when len(classes.inherit) = 1 and coalesce(modules.series, 0) < 19
                then classes.inherit[1]
            when modules.series < 19 then classes.short_name
            -- Odoo 19 puts a dot before each capital that does not follow an underscore.
            else regexp_replace(
                lower(regexp_replace(classes.short_name, '([A-Z])', '.\1', 'g')),
                '(^|_)\.', '\1', 'g'
            )
        end as model,
        row_number() over (
            order by
                modules.load_rank,
                list_append(python_files.import_chain, classes.name_start),
                classes.file_id,
                classes.name_start
        ) as load_rank
    from classes
    inner join paths on classes.file_id = paths.file_id
    inner join modules on paths.module_id = modules.module_id
    inner join zones on paths.repo = zones.repo and paths.path = zones.path
    left join python_files on classes.file_id = python_files.file_id
)

select
    named.*,
    symbols.node_id as symbol_id,
    definitions.definition_id,
    {{ node_id('named.repo', "'Model'", 'named.path', 'named.name') }} as class_id,
    not list_contains(named.inherit, named.model) as is_definer
from named
asof left join symbols
    on
        named.file_id = symbols.file_id
        and named.short_name = symbols.short_name
        and named.name_start >= symbols.text_start
left join definitions
    on symbols.file_id = definitions.file_id and symbols.symbol = definitions.symbol
