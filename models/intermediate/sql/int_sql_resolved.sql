{{ config(materialized='table') }}

with uses as (
    select * from {{ ref('int_sql_references') }}
),

definitions as (
    select * from {{ ref('int_sql_definitions') }}
),

names as (
    select distinct * exclude (line, is_certain, node_id) from uses
),

candidates as (
    select
        names.*,
        definitions.node_id as target_id,
        -- The nearest wins: the same file, else the most folders in common.
        row(
            names.kind = definitions.kind or definitions.kind = 'temporary_table',
            len(list_intersect(
                {{ ancestor_paths('names.path') }}, {{ ancestor_paths('definitions.path') }}
            )),
            names.qualifier is not distinct from definitions.qualifier
        ) as closeness
    from names
    inner join definitions on names.repo = definitions.repo and names.name = definitions.name
    where
        coalesce(names.qualifier = definitions.qualifier, names.qualifier is null)
        and case definitions.kind
            when 'temporary_table' then names.kind = 'table' and names.path = definitions.path
            -- A source that no YAML declares may be a table that a script creates.
            when 'table' then names.kind in ('table', 'source')
            else names.kind = definitions.kind
        end
),

closest as (
    select * from candidates
    qualify closeness = max(closeness) over (partition by repo, path, kind, qualifier, name)
),

resolved as (
    select
        repo,
        path,
        kind,
        qualifier,
        name,
        count(*) > 1 as is_ambiguous,
        if(count(*) = 1, any_value(target_id), null) as target_id
    from closest
    group by repo, path, kind, qualifier, name
)

select
    uses.*,
    resolved.target_id,
    coalesce(resolved.is_ambiguous, false) as is_ambiguous,
    if(uses.kind in ('function', 'macro'), 'CALLS', 'USES') as type
from uses
left join resolved
    on
        uses.repo = resolved.repo
        and uses.path = resolved.path
        and uses.kind = resolved.kind
        and uses.qualifier is not distinct from resolved.qualifier
        and uses.name = resolved.name
