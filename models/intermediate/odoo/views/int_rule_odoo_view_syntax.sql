{{ config(materialized='table') }}

with recursive

views as (
    select * from {{ ref('int_odoo_views') }}
    where is_loaded
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

uses as (
    select * from {{ ref('stg_odoo_view_syntax') }}
),

dropped (syntax, series, view_type, severity, what, remedy) as (
    values
    ('attrs', 17, null, 'error', '`attrs`', 'Put a Python expression in `invisible` or its like.'),
    ('states', 17, null, 'error', '`states`', 'Write `invisible="state not in (...)"` instead.'),
    ('tree', 18, null, 'error', '`<tree>`', 'Write `<list>` instead.'),
    ('active_id', 18, null, 'error', '`active_id` and its like', 'Write `id`, or use `context`.'),
    ('oe_chatter', 18, 'form', 'warning', 'the class `oe_chatter`', 'Write `<chatter/>` instead.'),
    ('kanban-box', 19, null, 'error', 'the template `kanban-box`', 'Name it `card` instead.'),
    ('expand', 19, 'search', 'error', 'a group''s `expand` and `string`', 'Remove them.')
),

-- `union` ends the walk where it comes round.
ancestors (view_id, ancestor_id) as (
    select view_id, parent_id from views
    where view_id not in (select ordered.view_id from {{ ref('int_odoo_view_order') }} as ordered)
    union
    select ancestors.view_id, views.parent_id
    from ancestors
    inner join views on ancestors.ancestor_id = views.view_id
)

select
    views.repo,
    views.path,
    uses.line,
    'dropped_syntax' as rule,
    dropped.severity,
    'Odoo ' || dropped.series || ' dropped ' || dropped.what || '. ' || dropped.remedy as message
from uses
inner join dropped on uses.syntax = dropped.syntax
inner join views
    on uses.file_id = views.file_id and list_contains(views.record_starts, uses.view_start)
inner join modules on views.module_id = modules.module_id
where
    modules.series >= dropped.series
    and views.view_type is distinct from 'qweb'
    and (dropped.view_type is null or dropped.view_type = views.view_type)

union all
select
    repo,
    path,
    line_start as line,
    'view_cycle' as rule,
    'error' as severity,
    'The view `' || xml_id || '` extends itself, by way of `' || inherit_id
    || '`. Give it another `inherit_id`.' as message
from views
where
    (is_original and inherit_id = xml_id)
    or view_id in (
        select ancestors.view_id from ancestors
        where ancestors.view_id = ancestors.ancestor_id
    )
