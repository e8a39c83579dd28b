with

strings as (
    select * from {{ ref('stg_odoo_orm_strings') }}
    where role = 'model'
),

symbols as (
    select * from {{ ref('stg_symbols') }}
    where kind != 'comment'
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

controllers as (
    select * from {{ ref('int_odoo_controllers') }}
),

calls as (
    select * from {{ ref('int_odoo_calls') }}
),

looked_up as (
    select symbols.node_id as symbol_id, paths.module_id, strings.names[1] as model
    from strings
    inner join paths on strings.file_id = paths.file_id
    inner join symbols
        on
            strings.file_id = symbols.file_id
            and strings.name_start between symbols.text_start and symbols.text_end
    qualify
        row_number() over (
            partition by strings.file_id, strings.name_start order by symbols.text_start desc
        ) = 1
),

used as (
    select symbol_id, model from looked_up
    union
    select symbol_id, model from calls
)

select distinct symbol_id as src_id, module_id, model, 'USES' as type
from looked_up

union all
select controllers.controller_id as src_id, controllers.module_id, used.model, 'CALLS' as type
from controllers
inner join used on controllers.symbol_id = used.symbol_id
