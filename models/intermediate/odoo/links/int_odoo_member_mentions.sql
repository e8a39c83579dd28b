with

mentions as (
    select * from {{ ref('int_odoo_mentions') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

united as (
    select * from mentions
    where
        role in (
            'related', 'depends', 'watches', 'compute', 'inverse', 'search', 'method',
            'reads', 'searches', 'writes', 'rpc',
            'field', 'button', 'condition', 'locator', 'invokes'
        )

    union all by name
    select mentions.* replace (coalesce(members.comodel, comodels.comodel) as model)
    from mentions
    inner join members on mentions.src_id = members.member_id
    left join comodels on members.model = comodels.model and members.name = comodels.name
    where mentions.role = 'inverse_name'

    -- Odoo adds up the @api.depends of every override of a field's compute method. The field does
    -- not spell them out, so they have no line.
    union all by name
    select fields.member_id as src_id, methods.module_id, fields.model, mentions.role, mentions.name
    from members as fields
    inner join model_members as methods
        on fields.model = methods.model and fields.compute = methods.name
    inner join mentions on methods.member_id = mentions.src_id and mentions.role = 'depends'
    where methods.is_loaded or methods.module_id = fields.module_id
)

select
    * exclude (name, subview),
    coalesce(subview, []) || string_split(name, '.') as names,
    len(string_split(name, '.')) as written_count
from united
