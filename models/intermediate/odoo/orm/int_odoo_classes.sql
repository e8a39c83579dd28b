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
    where family = 'python' and role = 'type' and symbol is not null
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
        python_files.file_id is not null and modules.is_loaded as is_registered,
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
                paths.repo,
                paths.path,
                classes.name_start
        ) as load_rank
    from classes
    inner join paths on classes.file_id = paths.file_id
    inner join modules on paths.module_id = modules.module_id
    inner join zones on paths.repo = zones.repo and paths.path = zones.path
    left join python_files on classes.file_id = python_files.file_id
),

-- A later class that names the model and does not inherit it starts that model afresh.
defining as (
    select
        *,
        not list_contains(inherit, model) as is_definer,
        is_definer
        and is_registered
        and count_if(is_definer and is_registered) over (partition by model order by load_rank) > 1
            as starts_afresh
    from named
),

marked as (
    select
        * exclude (starts_afresh),
        if(is_registered, max(if(starts_afresh, load_rank, 0)) over so_far, null) as defined_at,
        if(is_registered, min(load_rank) filter (starts_afresh) over later, null) as replaced_at
    from defining
    window
        so_far as (partition by model order by load_rank),
        later as (so_far rows between 1 following and unbounded following)
)

select
    marked.* exclude (is_registered),
    marked.is_registered and marked.replaced_at is null as is_loaded,
    replacing.module_id as replacing_module_id,
    symbols.node_id as symbol_id,
    definitions.definition_id,
    {{ node_id('marked.repo', "'Model'", 'marked.path', 'marked.name') }} as class_id
from marked
left join named as replacing on marked.replaced_at = replacing.load_rank
asof left join symbols
    on
        marked.file_id = symbols.file_id
        and marked.short_name = symbols.short_name
        and marked.name_start >= symbols.text_start
left join definitions
    on symbols.file_id = definitions.file_id and symbols.symbol = definitions.symbol
