{{ config(materialized='table_function', parameters=['wanted']) }}

with subjects as (
    select id from {{ ref('named') }}(wanted)
),

sequence as (
    select * from {{ ref('kb_edges') }}
    where type = 'FOLLOWED_BY'
),

neighbours as (
    select 'previous' as side, sequence.src_id as id
    from sequence
    inner join subjects on sequence.dst_id = subjects.id
    union all
    select 'next' as side, sequence.dst_id as id
    from sequence
    inner join subjects on sequence.src_id = subjects.id
)

select
    neighbours.side,
    {{ answer_columns('nodes') }}
from neighbours
inner join {{ ref('kb_nodes') }} as nodes on neighbours.id = nodes.id
order by neighbours.side desc, nodes.path asc, nodes.line_start asc
