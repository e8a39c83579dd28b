{{ config(materialized='table_function', parameters=['wanted']) }}

with recursive links as (
    select src_id, dst_id from {{ ref('kb_edges') }}
    where type in ('CONTAINS', 'DECLARES')
    union all
    select dst_id as src_id, src_id as dst_id from {{ ref('kb_edges') }}
    where type = 'DEFINED_IN'
),

starts as (
    select id from {{ ref('named') }}(wanted)
    union
    select id from {{ ref('members') }}(wanted)
),

walk (id) {{ using_key('id') }} as (
    select id from starts
    union all
    select distinct links.dst_id
    from walk
    inner join links on walk.id = links.src_id
    anti join recurring.walk as seen on links.dst_id = seen.id
)

select id from walk
