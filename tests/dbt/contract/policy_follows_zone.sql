{{ config(meta=path_by_path()) }}

with placed as (
    {{ placed_rows() }}
)

select
    placed.*,
    zones.edit_policy as policy_of_zone
from placed
left join {{ ref('stg_zones') }} as zones on placed.addon_kind = zones.addon_kind
-- A node with no file has no zone, and may still be out of the user's reach.
where
    (placed.path is not null or placed.addon_kind is not null)
    and placed.edit_policy != coalesce(zones.edit_policy, 'editable')
