{{ config(materialized='table') }}

with

ordered as (
    select * from {{ ref('int_odoo_view_order') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

records as (
    select
        view_records.*,
        ordered.root_id,
        ordered.view_id as target_id
    from {{ ref('int_odoo_view_records') }} as view_records
    inner join ordered on view_records.target = ordered.view_id::varchar
    where not view_records.is_demo
),

-- A module must install on a server that has only its own dependencies.
servers as (
    select distinct records.root_id, modules.module_id, modules.visible_ids
    from records
    inner join modules on records.module_id = modules.module_id
    where records.has_arch and records.target_id != records.root_id
    union all
    select root_id, null as module_id, null as visible_ids from ordered
    where view_id = root_id
),

states as (
    select
        servers.root_id,
        servers.module_id,
        records.target_id as view_id,
        arg_max(
            { 'id': records.view_id, 'start': records.text_start },
            (records.has_arch, records.turn)
        ) filter (not records.is_deletion) as arch,
        arg_max(records.is_active, records.turn) is not false
        and not arg_max(records.is_deletion, records.turn) as is_active
    from servers
    inner join records on servers.root_id = records.root_id
    where
        -- A theme's views apply only to the website that chooses it.
        if(
            servers.module_id is null,
            records.is_loaded and not starts_with(coalesce(records.module, ''), 'theme_'),
            list_contains(servers.visible_ids, records.module_id)
        )
    group by all
    having bool_or(records.is_original)
),

switched_on as (
    select
        states.*,
        ordered.* exclude (view_id, root_id),
        list(states.view_id) filter (states.is_active and ordered.is_joined)
            over (partition by states.root_id, states.module_id) as active_ids
    from states
    inner join ordered on states.view_id = ordered.view_id
)

select
    root_id,
    module_id,
    position,
    view_id,
    primary_ids,
    arch['id'] as arch_id,
    arch['start'] as arch_start,
    view_id = root_id or coalesce(list_has_all(active_ids, ancestor_ids || [view_id]), false)
        as is_applied
from switched_on
