{{ config(materialized='table', meta={
    'by_key': ['int_bases', 'int_definitions', 'stg_code_paths', 'int_paths_failed'],
    'looks_up': ['int_entities'],
}) }}

with bases as (
    select * from {{ ref('int_bases') }}
    where relation != 'delegates'
),

entities as (
    select * from {{ ref('int_entities') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

paths as (
    select * from {{ ref('stg_code_paths') }}
)

select
    bases.file_id,
    bases.line,
    -- A generic type's name may end in its number of parameters, as in List`1.
    split_part(coalesce(paths.names[-1], paths.specifier, supertypes.name), '`', 1) as name,
    -- An impl block speaks for its type. Where that is a type parameter or lies outside, the
    -- block stands alone, since no type of the graph gains a base.
    coalesce(if(definitions.role = 'block', subtypes.node_id, null), definitions.node_id) as src_id,
    subtypes.node_id is not null as has_subtype,
    if(supertypes.role = 'type' and not bases.is_ambiguous, supertypes.node_id, null) as dst_id,
    case
        -- Where the syntax does not tell, the kinds do. An outside base after the first is an
        -- interface.
        when bases.relation != 'inherits' then upper(bases.relation)
        when subtypes.kind in ('interface', 'trait') then 'EXTENDS'
        when
            supertypes.kind in ('interface', 'trait')
            or (bases.position > 1 and supertypes.node_id is null)
            then 'IMPLEMENTS'
        else 'EXTENDS'
    end as type,
    case
        when bases.is_ambiguous then 'ambiguous'
        when failed.reason is not null then failed.reason
        when supertypes.is_library then 'external'
        else 'unknown'
    end as reason,
    failed.failed_at
from bases
inner join definitions on bases.definition_id = definitions.definition_id
inner join paths on bases.path_id = paths.path_id
left join {{ ref('int_paths_failed') }} as failed on bases.path_id = failed.path_id
left join entities as subtypes on bases.type_id = subtypes.entity_id
left join entities as supertypes on bases.base_id = supertypes.entity_id
where definitions.node_id is not null and bases.type_id != bases.base_id
