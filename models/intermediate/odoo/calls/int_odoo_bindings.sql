with

targets as (
    select expression_id, owner_id, target_id, null as basis from {{ ref('int_values_round_4') }}
    union all
    select expression_id, owner_id, target_id, basis from {{ ref('int_assumed_values') }}
    where not is_overruled
),

found as (
    select distinct * from targets
    where target_id in (select members.definition_id from {{ ref('int_odoo_members') }} as members)
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

model_classes as (
    select * from {{ ref('int_odoo_model_classes') }}
    where class_model = model
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

-- A receiver is a model, or the `super()` of one of its classes.
receivers as (
    select distinct
        {{ odoo_model_key('model') }} as owner_id,
        model,
        0 as after_position,
        false as follows_load_order
    from model_classes
    union all
    select
        {{ super_type('class_definition_id') }} as owner_id,
        model,
        position,
        is_loaded as follows_load_order
    from model_classes
),

sites as (
    select found.*, paths.module_id, members.name
    from found
    inner join paths on {{ file_of('found.expression_id') }} = paths.file_id
    inner join members on found.target_id = members.definition_id
    where found.owner_id in (select receivers.owner_id from receivers)
),

-- The model is fixed here, behind `distinct`. Free to reorder, DuckDB may join on the name alone,
-- which pairs each call of `write` with that of every model.
wanted as (
    select distinct sites.module_id, sites.name, receivers.*
    from sites
    inner join receivers on sites.owner_id = receivers.owner_id
),

-- The resolver has found the topmost declaration. A caller means the topmost that its module
-- depends on, and `super()` the next one that Odoo loads.
chosen as (
    select
        wanted.*,
        model_members.definition_id as bound_id,
        not wanted.follows_load_order
        and {{ odoo_is_visible('modules', 'model_members') }} as is_visible
    from wanted
    inner join modules on wanted.module_id = modules.module_id
    inner join model_members
        on wanted.model = model_members.model and wanted.name = model_members.name
    where
        model_members.position > wanted.after_position
        and (is_visible or model_members.is_loaded)
    qualify
        row_number() over (
            partition by wanted.module_id, wanted.owner_id, wanted.name
            order by {{ odoo_nearest_first('is_visible', 'model_members') }}
        ) = 1
)

select distinct
    sites.expression_id,
    if(sites.basis is null, sites.target_id, null) as target_id,
    chosen.bound_id,
    sites.basis
from sites
left join chosen
    on
        sites.module_id = chosen.module_id
        and sites.owner_id = chosen.owner_id
        and sites.name = chosen.name
where sites.basis is null or chosen.bound_id is not null
