{{ config(materialized='table_function', parameters=['member_name']) }}

with declarations as (
    select
        classes.position,
        members.model || '.' || members.name as name,
        classes.module,
        members.calls_super,
        classes.path,
        members.line,
        classes.edit_policy,
        classes.repo,
        members.node_id as id
    from {{ ref('odoo_classes') }} as classes
    inner join {{ ref('odoo_members') }} as members on classes.node_id = members.class_id
    where
        classes.model || '.' || members.name = member_name
        -- Delegation hands on fields, and no methods.
        and (members.kind = 'field' or classes.role != 'delegated')
)

select * replace ((row_number() over (order by position))::integer as position)
from declarations
order by position
{{ limit_or_error('exists (from declarations)', "'Odoo loads no member named ' || member_name") }}
