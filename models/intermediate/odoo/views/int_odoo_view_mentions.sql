with recursive

raw_mentions as (
    select * from {{ ref('stg_odoo_view_mentions') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

mentions as (
    select
        views.view_id,
        views.root_id,
        views.repo,
        views.module_id,
        views.model,
        views.load_rank,
        raw_mentions.position,
        raw_mentions.role,
        raw_mentions.anchor,
        string_split(raw_mentions.path, '.') as names
    from raw_mentions
    inner join views
        on raw_mentions.file_id = views.file_id and raw_mentions.view_start = views.text_start
),

-- Odoo takes the first element that a locator matches.
first_shown as (
    select
        root_id,
        names[-1] as field,
        names[:-2] as subview,
        anchor
    from mentions
    where role = 'field'
    qualify row_number() over (partition by root_id, names[-1] order by load_rank, position) = 1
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
    mentions.view_id,
    mentions.repo,
    mentions.module_id,
    mentions.model,
    mentions.role,
    coalesce(placed.subview, []) || mentions.names as names
from mentions
left join placed on mentions.root_id = placed.root_id and mentions.anchor = placed.field
