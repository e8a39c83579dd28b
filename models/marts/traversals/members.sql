{{ config(materialized='table_function', parameters=['wanted']) }}

with subjects as (
    select * from {{ ref('named') }}(wanted)
),

-- A type's methods may stand in impl blocks, which bear its name and use it.
holders as (
    select id from subjects
    union
    select nodes.id
    from {{ ref('kb_edges') }} as edges
    inner join subjects on edges.dst_id = subjects.id
    inner join {{ ref('kb_nodes') }} as nodes
        on edges.src_id = nodes.id and subjects.short_name = nodes.short_name
    where edges.type = 'USES' and nodes.kind = 'impl'
),

held as (
    select edges.dst_id as id
    from {{ ref('kb_edges') }} as edges
    inner join holders on edges.src_id = holders.id
    where edges.type in ('CONTAINS', 'DECLARES')
    union
    -- Some languages declare a method beside its type, and only its full name joins the two.
    select nodes.id
    from {{ ref('kb_nodes') }} as nodes
    inner join subjects
        on nodes.repo = subjects.repo and nodes.full_name = subjects.name || '.' || nodes.short_name
    where nodes.language in ({{ given_values('methods_beside_types') }}) and nodes.kind = 'method'
)

select
    {{ answer_columns('nodes') }},
    nodes.attrs ->> 'signature' as signature
from held
inner join {{ ref('kb_nodes') }} as nodes on held.id = nodes.id
order by nodes.repo, nodes.path, nodes.line_start, nodes.name
