{{ config(materialized='table_function', parameters=['wanted']) }}

select
    {{ answer_columns('targets') }},
    (edges.attrs -> 'lines')::integer[] as lines,
    {{ answer_name('sources') }} as through,
    sources.id as through_id
from {{ ref('with_members') }}(wanted) as subjects
inner join {{ ref('kb_edges') }} as edges
    on subjects.id = edges.src_id and edges.type in ('CALLS', {{ given_values('wiring_edges') }})
inner join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
inner join {{ ref('kb_nodes') }} as targets on edges.dst_id = targets.id
order by sources.repo, sources.path, lines, targets.full_name
