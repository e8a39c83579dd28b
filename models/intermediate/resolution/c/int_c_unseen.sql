{{ config(materialized='table', meta={'by_key': ['stg_code_paths']}) }}

with seen as (
    select * from {{ ref('int_c_files_seen') }}
),

names as (
    select distinct file_id, unnest(names) as name from {{ ref('stg_code_paths') }}
    where family = 'c'
),

uses as materialized (
    select
        names.file_id,
        rivals.* exclude (file_id),
        rivals.file_id as own_file_id,
        names.file_id = rivals.file_id or seen.file_id is not null as is_seen
    from names
    inner join {{ ref('int_c_rivals') }} as rivals on names.name = rivals.name
    left join seen on names.file_id = seen.file_id and rivals.file_id = seen.seen_file_id
),

in_doubt as materialized (
    select * from uses
    qualify not bool_or(is_seen) over (partition by file_id, container_id, name)
),

-- A header may rely on what the files that include it have included.
seen_by_includers as (
    select distinct doubts.file_id, doubts.own_file_id
    from (select distinct file_id, own_file_id from in_doubt) as doubts
    inner join {{ ref('int_c_includes') }} as includers on doubts.file_id = includers.target_file_id
    left join seen on includers.file_id = seen.file_id and doubts.own_file_id = seen.seen_file_id
    where seen.file_id is not null or includers.file_id = doubts.own_file_id
),

ranked as (
    select uses.*, if(uses.is_seen, 2, (lenders.file_id is not null)::integer) as certainty
    from uses
    left join seen_by_includers as lenders
        on uses.file_id = lenders.file_id and uses.own_file_id = lenders.own_file_id
)

-- Where a file is known to see none, the arguments may still choose among overloads.
select file_id, entity_id
from ranked
qualify
    certainty < max(certainty) over (partition by file_id, container_id, name)
    or (certainty = 0 and not is_overloadable)
