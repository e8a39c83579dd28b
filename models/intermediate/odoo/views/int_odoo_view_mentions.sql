with recursive

raw_mentions as (
    select * from {{ ref('stg_odoo_view_mentions') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

mentions as (
    select
        raw_mentions.*,
        views.view_id,
        views.root_id,
        views.module_id,
        views.model,
        views.is_loaded,
        views.turn
    from raw_mentions
    inner join views
        on
            raw_mentions.file_id = views.file_id
            and list_contains(views.record_starts, raw_mentions.view_start)
),

-- Odoo takes the first element that a locator matches.
first_shown as (
    select root_id, name as field, subview, anchor
    from mentions
    where role = 'field'
    qualify
        row_number() over (
            partition by root_id, name
            order by is_loaded desc, turn asc, view_start asc, position asc
        ) = 1
),

-- A field that was put beside another lies in the same sub-view as that one.
placed (root_id, field, subview) as (
    select
        shown.root_id,
        shown.field,
        shown.subview
    from first_shown as shown
    anti join first_shown as anchors
        on shown.root_id = anchors.root_id and shown.anchor = anchors.field
    union all
    -- Each field has one anchor, so a cycle of anchors is never entered from here.
    select
        first_shown.root_id,
        first_shown.field,
        placed.subview || first_shown.subview as subview
    from placed
    inner join first_shown
        on placed.root_id = first_shown.root_id and placed.field = first_shown.anchor
)

select
    mentions.file_id,
    mentions.line,
    mentions.view_id as src_id,
    mentions.module_id,
    mentions.model,
    mentions.role,
    mentions.name,
    case
        when not list_contains(mentions.subview, '..')
            then coalesce(placed.subview, []) || mentions.subview
        when len(placed.subview) > 0 then placed.subview[:-2] || mentions.subview[2:]
        -- Any view may embed this one, so no field has this name and the model stays unknown.
        else mentions.subview
    end as subview,
    mentions.is_loaded and not mentions.is_optional as is_required
from mentions
left join placed on mentions.root_id = placed.root_id and mentions.anchor = placed.field
