{{ config(materialized='table', meta={
    'by_key': ['int_references', 'int_steps', 'int_values_round_4'],
    'looks_up': ['int_entities'],
}) }}

with members as (
    select expression_id, owner_id, position from {{ ref('int_values_round_4') }}
    where owner_id is not null
),

selves as (
    select distinct steps.expression_id
    from {{ ref('int_steps') }} as steps
    inner join {{ ref('int_values_round_4') }} as receivers
        on steps.receiver_id = receivers.expression_id
    where receivers.term[1].slot = {{ place_of('self') }}
),

-- A type that a framework assembles has no node, so the first of its classes stands for it.
assembled as (
    select type_id, arg_min(ancestor_id, position) as class_id
    from {{ ref('int_given_ancestors') }}
    group by type_id
),

sites as (
    select distinct
        sites.file_id,
        sites.src_id,
        sites.dst_id,
        classes.node_id as class_id,
        case
            when classes.node_id is null then null
            when members.owner_id < 0 then 'super'
            when selves.expression_id is not null then 'self'
            when members.position > 0 then 'other'
        end as receiver
    from {{ ref('int_references') }} as sites
    left join members on sites.expression_id = members.expression_id
    left join selves on sites.expression_id = selves.expression_id
    left join assembled on members.owner_id = assembled.type_id
    left join {{ ref('int_entities') }} as classes
        on
            coalesce(assembled.class_id, {{ without_super('members.owner_id') }})
            = classes.entity_id
            and classes.kind in ('class', 'record')
    where sites.dst_id is not null
)

select file_id, src_id, dst_id, class_id, receiver
from sites
-- One use on an object that may be of any class makes the others say nothing.
qualify bool_and(receiver is not null) over (partition by src_id, dst_id)
