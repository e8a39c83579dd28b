with uses as (
    select * from {{ ref('int_sql_references') }}
),

definitions as (
    select * from {{ ref('int_sql_definitions') }}
),

names as (
    select distinct * exclude (line, node_id) from uses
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

-- Two definitions that are equally near leave the name unresolved.
resolved as (
    select * from closest
    qualify count(*) over (partition by repo, path, kind, qualifier, name) = 1
)

select
    uses.repo,
    uses.node_id as src_id,
    resolved.target_id as dst_id,
    if(uses.kind in ('function', 'macro'), 'CALLS', 'USES') as type,
    json_object('lines', list(distinct uses.line order by uses.line)) as attrs
from uses
inner join resolved
    on
        uses.repo = resolved.repo
        and uses.path = resolved.path
        and uses.kind = resolved.kind
        and uses.qualifier is not distinct from resolved.qualifier
        and uses.name = resolved.name
where uses.node_id != resolved.target_id
group by all
