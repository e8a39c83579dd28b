{{ config(materialized='table') }}

with prototypes as (
    select * from {{ ref('int_c_linkages') }}
    where is_prototype
),

definitions as (
    select * from {{ ref('int_c_linkages') }}
    where not is_prototype
),

pairs as materialized (
    select
        prototypes.definition_id as prototype_id,
        prototypes.file_id as prototype_file_id,
        definitions.definition_id,
        definitions.file_id,
        definitions.node_id,
        definitions.signature,
        coalesce(prototypes.signature = definitions.signature, true) as is_alike
    from prototypes
    inner join definitions on prototypes.name_key = definitions.name_key
    where
        (
            prototypes.file_id = definitions.file_id
            or not (prototypes.is_internal or definitions.is_internal)
        )
        and (
            prototypes.arity = definitions.arity
            or prototypes.signature is null
            or definitions.signature is null
        )
),

-- The two may spell a type differently. They still match where neither has another partner.
unmatched as (
    select * from pairs
    qualify
        not bool_or(is_alike) over (partition by prototype_id)
        and not bool_or(is_alike) over (partition by definition_id)
),

matched as (
    select * from pairs
    where is_alike
    union all
    select * from unmatched
    qualify
        count(distinct signature) over (partition by prototype_id) = 1
        and count(*) over (partition by definition_id, prototype_file_id) = 1
),

-- Of several definitions, those that include the prototype are each meant in some build.
ranked as (
    select
        matched.*,
        matched.file_id = matched.prototype_file_id or seen.file_id is not null as sees_prototype
    from matched
    left join {{ ref('int_c_files_seen') }} as seen
        on matched.file_id = seen.file_id and matched.prototype_file_id = seen.seen_file_id
    qualify rank() over (partition by matched.prototype_id order by sees_prototype desc) = 1
),

linked as (
    select
        *,
        not sees_prototype
        and count(distinct file_id) over (partition by prototype_id) > 1 as is_ambiguous
    from ranked
)

select distinct
    prototypes.definition_id as prototype_id,
    prototypes.name,
    if(linked.is_ambiguous, {{ ambiguous_id() }}, linked.definition_id) as definition_id,
    if(linked.is_ambiguous, null, linked.node_id) as node_id
from prototypes
left join linked on prototypes.definition_id = linked.prototype_id
