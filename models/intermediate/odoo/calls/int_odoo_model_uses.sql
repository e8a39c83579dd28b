with

looked_up as (
    select mentions.src_id as symbol_id, mentions.module_id, mentions.name as model
    from {{ ref('int_odoo_mentions') }} as mentions
    inner join {{ ref('stg_files') }} as files on mentions.file_id = files.file_id
    where mentions.role = 'env' and mentions.src_id != files.node_id
),

controllers as (
    select * from {{ ref('int_odoo_controllers') }}
),

calls as (
    select * from {{ ref('int_odoo_calls') }}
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
