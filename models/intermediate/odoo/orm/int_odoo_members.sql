{{ config(materialized='table', meta={
    'by_key': ['stg_files', 'int_odoo_classes', 'stg_symbols', 'stg_code_definitions'],
}) }}

with

members as (
    select * from {{ ref('stg_odoo_members') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
    where file_id in (select classes.file_id from classes)
),

definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where family = 'python' and symbol is not null
),

owned as (
    select
        members.* exclude (class_start),
        classes.class_id,
        classes.repo,
        classes.path,
        classes.module_id,
        classes.model,
        members.field_type is not null as is_field,
        classes.name || '.' || members.name as qualified_name
    from members
    inner join classes
        on members.file_id = classes.file_id and members.class_start = classes.name_start
)

select
    owned.*,
    symbols.node_id as symbol_id,
    definitions.definition_id,
    if(
        owned.is_field,
        {{ node_id('owned.repo', "'Field'", 'owned.path', 'owned.qualified_name') }},
        symbols.node_id
    ) as member_id
from owned
asof left join symbols
    on
        owned.file_id = symbols.file_id
        and owned.name = symbols.short_name
        and owned.name_start >= symbols.text_start
left join definitions
    on symbols.file_id = definitions.file_id and symbols.symbol = definitions.symbol
