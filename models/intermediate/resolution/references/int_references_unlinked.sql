with targets as (
    select entity_id, is_library from {{ ref('int_entities') }}
)

select
    file_id, src_id, line, name, expression_id, type,
    bool_or(is_ambiguous) as is_ambiguous,
    count(target_id) > 0 as has_target,
    min(target_id) as target_id
from {{ ref('int_references') }} as sites
left join targets on sites.target_id = targets.entity_id
where type is not null
group by all
-- A parameter, a module or an attribute that is no symbol is found, and has no node to link to.
having
    count(dst_id) = 0
    and (bool_or(is_ambiguous) or not coalesce(bool_or(not is_library), false))
