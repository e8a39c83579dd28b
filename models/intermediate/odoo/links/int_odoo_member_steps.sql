{{ config(materialized='table', meta={
    'key': 'module_id',
    'by_key': {'int_odoo_mentions': 'module_id'},
    'reach': {
        'int_odoo_members': '
            select module_id from changed
            union
            select module_id from int_odoo_members where name in (select compute from changed)
            union
            select module_id from int_odoo_member_steps where name in (select name from changed)
        ',
    },
}) }}

with recursive

mentions as (
    select * from {{ ref('int_odoo_member_mentions') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

-- A path depends on each field that it crosses, not only on the last. Past a field whose comodel
-- is not known, the model is null.
walked as (
    select * from mentions
    union all
    select
        walked.* replace (
            if(walked.names[1] in ('create_uid', 'write_uid'), 'res.users', comodels.comodel)
                as model,
            walked.names[2:] as names
        )
    from walked
    left join comodels on walked.model = comodels.model and walked.names[1] = comodels.name
    where len(walked.names) > 1
),

steps as (
    select
        src_id,
        module_id,
        model,
        if(len(names) > 1 and role in ('button', 'invokes'), 'field', role) as role,
        names[1] as name,
        file_id,
        -- The fields around a sub-view are written on other lines, and are mentions there.
        if(len(names) <= written_count, line, null) as line,
        basis,
        is_required
    from walked
),

wanted as (
    select distinct module_id, model, role, name from steps
),

found as (
    select
        wanted.*,
        model_members.member_id as dst_id,
        {{ odoo_is_visible('modules', 'model_members') }} as is_visible
    from wanted
    inner join model_members
        on wanted.model = model_members.model and wanted.name = model_members.name
    inner join modules on wanted.module_id = modules.module_id
    where
        (is_visible or model_members.is_loaded)
        and case
            when wanted.role in ('button', 'compute', 'inverse', 'search', 'method', 'runs', 'rpc')
                then not model_members.is_field
            when wanted.role = 'invokes' then not model_members.is_field
            else model_members.is_field or wanted.role = 'locator'
        end
    qualify
        -- Every override of a field's method has a say in its value.
        wanted.role in ('compute', 'inverse', 'search', 'method')
        or row_number() over (
            partition by wanted.module_id, wanted.model, wanted.role, wanted.name
            order by {{ odoo_nearest_first('is_visible', 'model_members') }}
        ) = 1
)

select distinct steps.*, found.dst_id, found.is_visible
from steps
left join found
    on
        steps.module_id = found.module_id
        and steps.model = found.model
        and steps.role = found.role
        and steps.name = found.name
