with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

visible as (
    select module_id, unnest(visible_ids) as visible_id from modules
),

triggers as (
    select module_id, unnest(installed_with) as name from modules
    where copy_rank = 1 and obstacle is null
),

-- A module installs itself once these are there. Those among them that do the same will follow.
needs as (
    select distinct triggers.module_id as companion_id, visible.visible_id as needed_id
    from triggers
    inner join modules on triggers.name = modules.name and modules.copy_rank = 1
    inner join visible on modules.module_id = visible.module_id
    anti join triggers as following on visible.visible_id = following.module_id
),

companions as (
    select visible.module_id, counted.companion_id
    from (select *, count(*) over (partition by companion_id) as need_count from needs) as counted
    inner join visible on counted.needed_id = visible.visible_id
    group by visible.module_id, counted.companion_id, counted.need_count
    having count(*) = counted.need_count
),

added as (
    select companions.module_id, visible.visible_id
    from companions
    inner join visible on companions.companion_id = visible.module_id
    except
    select module_id, visible_id from visible
)

select module_id, list_sort(list(visible_id)) as companion_ids
from added
group by module_id
