with

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

python_ancestors as (
    select * from {{ ref('int_ancestors') }}
    where is_inherited
),

pairs as (
    select
        own.repo,
        own.member_id as src_id,
        later.member_id as dst_id,
        later.position,
        if(own.is_field, null, own.class_definition_id) as class_id,
        later.class_definition_id as later_class_id,
        later.class_model = own.model as is_same_model
    from model_members as own
    inner join model_members as later
        on
            own.model = later.model
            and own.name = later.name
            and own.is_field = later.is_field
            and own.position < later.position
    inner join modules on own.module_id = modules.module_id
    where
        own.class_model = own.model
        -- A class that Odoo does not load can only build on what its module depends on.
        and if(own.is_loaded, later.is_loaded, list_contains(modules.visible_ids, later.module_id))
),

nearest as (
    select *
    from pairs
    -- Where a mixin comes between two classes of a model, the first still overrides the second.
    qualify
        row_number() over (partition by src_id order by position) = 1
        or (
            is_same_model
            and row_number() over (partition by src_id, is_same_model order by position) = 1
        )
)

select nearest.repo, nearest.src_id, nearest.dst_id
from nearest
-- The resolver has already linked a method to those of its class's Python bases.
anti join python_ancestors
    on
        nearest.class_id = python_ancestors.type_id
        and nearest.later_class_id = python_ancestors.ancestor_id
