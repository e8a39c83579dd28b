with expressions as (
    select * from {{ ref('stg_code_expressions') }}
),

paths as (
    select * from {{ ref('int_paths_resolved') }}
),

types as (
    select * from {{ ref('int_types') }}
),

selves as (
    select * from {{ ref('int_self_types') }}
),

-- A name is a step too, on a receiver of its own: the type whose member it is, or what it names.
named as (
    select distinct
        -expressions.expression_id as expression_id,
        coalesce(paths.holder_id, paths.entity_id) as head_id,
        if(paths.holder_id is not null, 's', null) as slot
    from expressions
    inner join paths on expressions.operand_id = paths.path_id
    where expressions.step = 'name'
),

plain as (
    select * from named
    union all
    select
        expression_id,
        if(step = 'super', -class_id, self_id) as head_id,
        if(step = 'self' and self_id = class_id, 's', null) as slot
    from selves
    union all
    select expression_id, type_id, null as term from {{ ref('int_given_expression_types') }}
),

typed as (
    select
        expressions.expression_id,
        unnest({{ heads('types.term') }}) as head,
        {{ type_arguments('types.term') }} as arguments
    from expressions
    inner join types on expressions.operand_id = types.type_id
    where expressions.step = 'typed'
)

select
    expression_id,
    null::bigint as target_id,
    head_id,
    [{{ term_part("''", 'head_id', 'slot') }}] as term
from plain
union all
select
    expression_id,
    head.entity_id as target_id,
    head.entity_id as head_id,
    list_prepend(head, arguments) as term
from typed
