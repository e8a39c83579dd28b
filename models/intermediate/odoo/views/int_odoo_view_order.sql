{{ config(materialized='table') }}

with recursive

views as (
    select
        *,
        -- A view's number in the database follows the order of loading.
        row_number() over (partition by parent_id order by coalesce(priority, 16), turn) as rank
    from {{ ref('int_odoo_views') }}
    where is_original
),

-- Each view has one parent, so a cycle is never entered from a root.
descended as (
    select
        view_id,
        view_id as root_id,
        model,
        true as is_joined,
        [view_id] as primary_ids,
        []::uuid[] as ancestor_ids,
        []::bigint[] as route
    from views
    where inherit_id is null
    union all
    select
        views.view_id,
        descended.root_id,
        views.model,
        -- Odoo passes over an extension that is for another model than its parent.
        views.mode = 'primary' or coalesce(views.model, '') = coalesce(descended.model, '')
            as is_joined,
        if(
            views.mode = 'primary',
            list_append(descended.primary_ids, views.view_id),
            descended.primary_ids
        ) as primary_ids,
        list_append(descended.ancestor_ids, descended.view_id) as ancestor_ids,
        list_append(descended.route, views.rank) as route
    from descended
    inner join views on descended.view_id = views.parent_id
)

select
    view_id,
    root_id,
    is_joined,
    primary_ids,
    ancestor_ids,
    -- A derived view starts from its base with every extension applied. Those go depth first.
    row_number() over (
        partition by root_id order by len(primary_ids), primary_ids, route
    )::integer as position
from descended
