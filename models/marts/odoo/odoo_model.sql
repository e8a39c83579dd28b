{{ config(materialized='table_function', parameters=['model_name']) }}

with

classes as (
    select * from {{ ref('odoo_classes') }}
    where model = model_name
),

members as (
    select * from {{ ref('odoo_members') }}
),

parts as (
    select
        'class' as kind,
        node_id,
        role as detail,
        class_model,
        line,
        position
    from classes

    union all by name
    select
        members.kind,
        members.node_id,
        classes.class_model,
        members.line,
        classes.position
    from classes
    inner join members on classes.node_id = members.class_id
    where members.kind = 'field' or classes.role != 'delegated'

    union all by name
    select
        'view' as kind,
        id as node_id,
        concat_ws(' extends ', kind, attrs ->> 'inherit_id') as detail,
        model_name as class_model,
        line_start as line
    from {{ ref('kb_nodes') }}
    where
        type = 'View'
        and (attrs ->> 'model') = model_name
        and (attrs -> 'loaded')::boolean
        and not json_exists(attrs, 'deleted')
)

select
    parts.kind,
    if(parts.kind = 'view', nodes.name, nodes.short_name) as name,
    coalesce(
        parts.detail, nullif(concat_ws(' ', nodes.attrs ->> 'type', nodes.attrs ->> 'comodel'), '')
    ) as detail,
    nullif(parts.class_model, model_name) as inherited_from,
    parts.position,
    nodes.module,
    nodes.edit_policy,
    nodes.repo,
    nodes.path,
    parts.line,
    parts.node_id
from parts
inner join {{ ref('kb_nodes') }} as nodes on parts.node_id = nodes.id
order by
    list_position(['class', 'field', 'method', 'view'], parts.kind),
    if(parts.kind = 'class', '', if(parts.kind = 'view', nodes.name, nodes.short_name)),
    parts.position,
    nodes.path
{{ limit_or_error('exists (from parts)', "'Odoo loads no model named ' || model_name") }}
