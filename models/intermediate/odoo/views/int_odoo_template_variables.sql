with recursive

views as (
    select * from {{ ref('int_odoo_views') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

handed as (
    select * from {{ ref('stg_odoo_template_values') }}
),

from_views as (
    select handed.*, views.view_id, views.module
    from handed
    inner join views
        on handed.file_id = views.file_id and list_contains(views.record_starts, handed.view_start)
),

reports as (
    select
        handed.* exclude (is_certain),
        -- Such a model computes the report's values itself.
        'report.' || handed.callee not in (
            select classes.model from {{ ref('int_odoo_classes') }} as classes
        ) as is_certain
    from handed
    where
        handed.view_start is null
        and handed.file_id in (
            select listed.file_id from {{ ref('int_odoo_data_files') }} as listed
        )
),

calls as (
    select * from from_views
    union all by name
    select * from reports
),

flows as (
    select calls.*, views.view_id as receiver_id
    from calls
    inner join views on {{ odoo_xml_id('calls.module', 'calls.callee') }} = views.xml_id
    union all by name
    select from_views.*, views.view_id as receiver_id
    from from_views
    inner join views on from_views.view_id = views.parent_id
    where from_views.callee is null
),

-- A variable has its model once no field remains on its path. `union` ends any cycle of calls.
typed (view_id, name, model, path, is_certain) as (
    select receiver_id, name, model, path, is_certain from flows
    where model is not null
    union
    (
        select typed.view_id, typed.name, comodels.comodel, typed.path[2:] as path, typed.is_certain
        from typed
        inner join comodels on typed.model = comodels.model and typed.path[1] = comodels.name
        union all
        select
            flows.receiver_id,
            coalesce(flows.name, typed.name) as name,
            typed.model,
            flows.path,
            typed.is_certain and flows.is_certain as is_certain
        from typed
        inner join flows on typed.view_id = flows.view_id
        where
            len(typed.path) = 0
            and if(
                flows.name is null,
                not list_contains(flows.hidden, typed.name),
                flows.variable = typed.name
            )
    )
)

select
    view_id,
    name,
    model,
    bool_and(is_certain) and count(*) over (partition by view_id, name) = 1 as is_certain
from typed
where len(path) = 0
group by view_id, name, model
