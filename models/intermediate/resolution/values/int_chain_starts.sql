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

-- A bare name that means a member, as `total` means `this.total`, has the type around it as its
-- receiver. Any other name has the thing that it leads to, and looks up `itself_step` there.
named as (
    select distinct
        {{ name_receiver('expressions.expression_id') }} as expression_id,
        coalesce(paths.enclosing_type_id, paths.entity_id) as head_id,
        if(paths.enclosing_type_id is not null, {{ place_of('self') }}, null) as slot
    from expressions
    inner join paths on expressions.operand_id = paths.path_id
    where expressions.step = 'name'
),

-- The slot lets a method that returns `self` give a subtype when it is called on one.
without_arguments as (
    select * from named
    union all
    select
        expression_id,
        if(step = 'super', {{ super_type('class_id') }}, self_id) as head_id,
        if(step = 'self' and self_id = class_id, {{ place_of('self') }}, null) as slot
    from selves
    union all
    select expression_id, type_id, null as slot from {{ ref('int_given_expression_types') }}
),

-- A value whose type is written: an annotated variable, a cast or a literal.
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
    [{{ head_part('head_id', 'slot') }}] as term
from without_arguments
union all
select
    expression_id,
    head.entity_id as target_id,
    head.entity_id as head_id,
    list_prepend(head, arguments) as term
from typed
