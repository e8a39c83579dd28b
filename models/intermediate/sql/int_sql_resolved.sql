{{ config(materialized='table') }}

with nearest as materialized (
    select * from {{ ref('int_sql_nearest') }}
)

select
    uses.*,
    targets.target_id,
    filled.target_id as into_id,
    coalesce(targets.is_ambiguous, false) as is_ambiguous,
    if(uses.kind in ('function', 'macro'), 'CALLS', 'USES') as type
from {{ ref('int_sql_references') }} as uses
left join nearest as targets
    on
        uses.repo = targets.repo
        and uses.path = targets.path
        and uses.kind = targets.kind
        and uses.qualifier is not distinct from targets.qualifier
        and uses.name = targets.name
        and uses.is_loose = targets.is_loose
left join nearest as filled
    on
        uses.repo = filled.repo
        and uses.path = filled.path
        and filled.kind = 'table'
        and uses.into_qualifier is not distinct from filled.qualifier
        and uses.into_name = filled.name
        and not filled.is_loose
