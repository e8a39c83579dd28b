{{ config(materialized='table', meta={
    'looks_up': ['int_definitions'],
    'reach': {'int_paths_resolved': whole_if('path_id in (
        select path_id from int_path_starts where is_inclusion
        union all
        select attached_to_id from int_definitions
    )')},
}) }}

with bases as (
    select * from {{ ref('stg_code_bases') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

paths as (
    select * from {{ ref('int_paths_resolved') }}
),

types as (
    select * from {{ ref('int_types') }}
),

heads as (
    select type_id, path_id from {{ ref('stg_code_types') }}
    where place = {{ place_of('head') }}
)

select
    -- A block such as `impl Trait for Type` gives its base to the type that it is attached to.
    if(definitions.role = 'block', targets.entity_id, definitions.entity_id) as type_id,
    paths.entity_id as base_id,
    bases.definition_id,
    bases.file_id,
    bases.line,
    bases.relation,
    bases.lookup,
    heads.path_id,
    paths.outcome,
    -- A base with several meanings is ambiguous, unless each is defined under a condition.
    paths.entity_id = {{ ambiguous_id() }} or (
        count(*) over meanings > 1 and bool_or(meant.is_conditional is false) over meanings
    ) as is_ambiguous,
    -- A type can get bases from several files, so the order needs a tie-break that every build
    -- shares.
    (row_number() over (
        partition by if(definitions.role = 'block', targets.entity_id, definitions.entity_id)
        order by bases.position, files.repo, files.path, bases.definition_id, paths.entity_id
    ))::integer as position,
    {{ type_arguments('types.term') }} as arguments
from bases
inner join definitions on bases.definition_id = definitions.definition_id
inner join {{ ref('stg_code_files') }} as files on bases.file_id = files.file_id
inner join types on bases.type_id = types.type_id
inner join heads on bases.type_id = heads.type_id
inner join paths on heads.path_id = paths.path_id
left join paths as targets on definitions.attached_to_id = targets.path_id
left join definitions as meant on paths.entity_id = meant.definition_id
where definitions.role != 'block' or targets.entity_id is not null
window meanings as (partition by bases.definition_id, bases.position, heads.path_id)
