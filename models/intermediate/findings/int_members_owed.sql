{{ config(materialized='table', meta={'reach': {'int_paths_resolved': '
    select 1 from changed
    where path_id in (select unnest([type_path_id, interface_path_id]) from stg_implementers)
'}}) }}

with implementers as (
    select implementers.*
    from {{ ref('stg_implementers') }} as implementers
    semi join {{ ref('int_files_checked') }} as files
        on implementers.file_id = files.file_id and 'unimplemented_member' in files.rules
),

ancestors as (
    select type_id, ancestor_id from {{ ref('int_ancestors') }}
    where is_inherited
),

bases as (
    select definition_id, type_id, base_id from {{ ref('int_bases') }}
    where relation != 'delegates' and not is_ambiguous
),

promises as (
    -- An impl block answers for its own trait, and not for that one's bases.
    select
        implementers.*,
        bases.type_id,
        bases.base_id,
        bases.type_id != bases.definition_id as is_block
    from implementers
    inner join bases on implementers.definition_id = bases.definition_id
    union all
    select
        implementers.*,
        types.entity_id as type_id,
        interfaces.entity_id as base_id,
        false as is_block
    from implementers
    inner join {{ ref('int_paths_resolved') }} as types on implementers.type_path_id = types.path_id
    inner join {{ ref('int_paths_resolved') }} as interfaces
        on implementers.interface_path_id = interfaces.path_id
    where types.outcome = 'found' and types.entity_id != interfaces.entity_id
),

sources as (
    select * from promises
    union
    select promises.* replace (ancestors.ancestor_id as base_id)
    from promises
    inner join ancestors on promises.base_id = ancestors.type_id
    where not promises.is_block
    union
    -- Such a type may declare abstract members itself.
    select * replace (type_id as base_id) from promises
    where fails_when_created
)

select distinct
    sources.file_id,
    sources.line,
    sources.name as type_name,
    sources.type_id,
    sources.fails_when_created,
    sources.definition_id is null as is_used_as_interface,
    members.* exclude (file_id)
from sources
inner join {{ ref('stg_abstract_members') }} as members on sources.base_id = members.owner_id
