with

members as (
    select * from {{ ref('int_odoo_members') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

view_mentions as (
    select * from {{ ref('int_odoo_view_mentions') }}
),

strings as (
    select * from {{ ref('stg_odoo_orm_strings') }}
),

-- Where one line calls the same method on two models, its strings could belong to either.
calls as (
    select * from {{ ref('int_odoo_calls') }}
    qualify count(*) over (partition by file_id, line, method) = 1
),

dotted as (
    select member_id, module_id, model, 'related' as role, related as path
    from members
    where related is not null

    union all
    select member_id, module_id, model, 'depends' as role, unnest(depends) as path
    from members

    union all
    select member_id, module_id, model, 'watches' as role, unnest(watches) as path
    from members

    -- Odoo adds up the @api.depends of every override of a field's compute method.
    union all
    select
        fields.member_id,
        methods.module_id,
        fields.model,
        'depends' as role,
        unnest(methods.depends) as path
    from members as fields
    inner join model_members as methods
        on fields.model = methods.model and fields.compute = methods.name
    where methods.is_loaded or methods.module_id = fields.module_id

    union all
    select
        members.member_id,
        members.module_id,
        comodels.comodel as model,
        'inverse_name' as role,
        members.inverse_name as path
    from members
    inner join comodels on members.model = comodels.model and members.name = comodels.name
    where members.inverse_name is not null

    union all
    select
        calls.symbol_id as member_id,
        calls.module_id,
        calls.model,
        strings.role,
        unnest(strings.names) as path
    from strings
    inner join calls
        on
            strings.file_id = calls.file_id
            and strings.line = calls.line
            and strings.method = calls.method
)

select member_id as src_id, module_id, model, role, string_split(path, '.') as names
from dotted
where member_id is not null

union all
select view_id as src_id, module_id, model, role, names
from view_mentions
