with parts as (
    select written.* replace (coalesce(partials.first_part_id, written.holder_id) as holder_id)
    from {{ ref('stg_test_parts') }} as written
    left join {{ ref('int_partial_types') }} as partials
        on written.holder_id = partials.definition_id
),

aliases as (
    select parent_id, target_id from {{ ref('stg_code_definitions') }}
    where role = 'alias' and family = 'python'
)

select * from parts
union all
-- A module that imports a fixture has it too.
select parts.* replace (aliases.parent_id as holder_id)
from parts
inner join {{ ref('int_paths_resolved') }} as paths on parts.definition_id = paths.entity_id
inner join aliases on paths.path_id = aliases.target_id
where parts.role = 'fixture'
