{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': ['int_odoo_untyped_variables', 'stg_code_open_parameters'],
}) }}

with

variables as (
    select * from {{ ref('int_odoo_untyped_variables') }}
),

-- What is passed to one override of a method reaches them all.
methods as (
    select definition_id, {{ named_key("model || ' ' || name") }} as method_id
    from {{ ref('int_odoo_members') }}
),

passed as (
    select distinct
        coalesce(methods.method_id, given.callee_id) as method_id, given.slot, given.type_id
    from {{ ref('int_passed_types') }} as given
    semi join {{ ref('int_odoo_classes') }} as classes
        on given.type_id = {{ odoo_model_key('classes.model') }}
    left join methods on given.callee_id = methods.definition_id
),

parameters as (
    select
        declared.expression_id,
        coalesce(methods.method_id, declared.function_id) as method_id,
        unnest(declared.slots) as slot
    from {{ ref('stg_code_open_parameters') }} as declared
    semi join variables on declared.expression_id = variables.expression_id
    left join methods on declared.function_id = methods.definition_id
),

from_callers as (
    select distinct parameters.expression_id, passed.type_id
    from parameters
    inner join passed on parameters.method_id = passed.method_id and parameters.slot = passed.slot
),

-- Whichever model `env[variable]` gives, it has the members of `base`.
well_known (name, model) as (
    values
    ('[]', 'base'),
    ('request.cart', 'sale.order'),
    ('request.fiscal_position', 'account.fiscal.position'),
    ('request.pricelist', 'product.pricelist'),
    ('request.website', 'website')
),

by_convention as (
    select variables.expression_id, well_known.model
    from variables
    inner join well_known on variables.name = well_known.name
    union all
    select expression_id, model from {{ ref('int_odoo_conventions') }}
),

assumed as (
    select expression_id, type_id, 'callers' as basis from from_callers
    union all
    select expression_id, {{ odoo_model_key('model') }} as type_id, 'convention' as basis
    from by_convention
    where expression_id not in (select from_callers.expression_id from from_callers)
)

select *, type_id = {{ odoo_model_key("'base'") }} as is_vague from assumed
