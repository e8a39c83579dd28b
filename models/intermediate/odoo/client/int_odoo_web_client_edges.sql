with

templates as (
    select * from {{ ref('int_odoo_templates') }}
),

patches as (
    select patches.*, modules.repo, modules.module_id, modules.visible_ids, modules.load_rank
    from {{ ref('int_odoo_patches') }} as patches
    inner join {{ ref('int_odoo_paths') }} as paths on patches.file_id = paths.file_id
    inner join {{ ref('int_odoo_modules') }} as modules on paths.module_id = modules.module_id
),

-- A patch also lies over those of the last module before it that its own module depends on.
earlier_patches as (
    select patches.repo, patches.src_id, earlier.src_id as dst_id
    from patches
    inner join patches as earlier
        on
            patches.patched_id = earlier.patched_id
            and patches.name = earlier.name
            and patches.is_on_prototype = earlier.is_on_prototype
            and patches.load_rank > earlier.load_rank
    where list_contains(patches.visible_ids, earlier.module_id)
    qualify rank() over (partition by patches.src_id order by earlier.load_rank desc) = 1
),

overrides as (
    select repo, src_id, original_id as dst_id from patches
    where original_id != src_id
    union
    select * from earlier_patches
)

select *, 'OVERRIDES' as type, json_object('rule', 'odoo.patch') as attrs from overrides

union all by name
select
    repo,
    file_node_id as src_id,
    template_id as dst_id,
    'CONTAINS' as type,
    json_object('order', row_number() over (partition by file_id order by text_start) - 1) as attrs
from templates

union all by name
select repo, src_id, dst_id, type, json_object('lines', list_sort(list(distinct line))) as attrs
from {{ ref('int_odoo_template_links') }}
where dst_id != src_id
group by repo, src_id, dst_id, type
