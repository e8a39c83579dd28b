{{ config(materialized='table', meta={'only_with': ['int_inactive_lines']}) }}

with inactive_lines as (
    select * from {{ ref('int_inactive_lines') }}
),

members as (
    select * from {{ ref('int_own_members') }}
),

inactive as (
    select definitions.entity_id, definitions.target_id
    from {{ ref('stg_symbols') }} as symbols
    inner join inactive_lines
        on
            symbols.file_id = inactive_lines.file_id
            and symbols.line_end between inactive_lines.first_line and inactive_lines.last_line
    inner join {{ ref('int_definitions') }} as definitions on symbols.node_id = definitions.node_id
),

-- `mod windows;` stands for the module in that file.
inactive_entities as (
    select coalesce(paths.entity_id, inactive.entity_id) as entity_id
    from inactive
    left join {{ ref('int_paths_resolved') }} as paths on inactive.target_id = paths.path_id
),

-- What has the name of an inactive definition, and wins over it, is the default build's variant.
preferred as (
    select members.entity_id
    from members
    inner join members as others
        on members.owner_id = others.owner_id and members.name = others.name
    where
        others.entity_id in (select inactive_entities.entity_id from inactive_entities)
        and members.preference < others.preference
        -- The parts of a partial type are one entity, whichever builds have them.
        and members.entity_id != others.entity_id
        and not members.is_overloadable
)

select entity_id from preferred
union
select entity_id from members
where owner_id in (select preferred.entity_id from preferred)
