{{ config(materialized='table') }}

with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

names as (
    select * from {{ ref('int_odoo_record_names') }}
    where is_required and status in ('missing', 'undeclared', 'automatic')
),

-- Where a model is not there, neither are its members.
faults as (
    select names.* from names
    anti join names as models
        on
            names.file_id = models.file_id
            and names.sought_in = models.name
            and models.kind = 'model'
            and names.kind != 'model'
),

namesakes as (
    select
        faults.sought_in,
        faults.name,
        arg_min(members.name, (damerau_levenshtein(faults.name, members.name), members.name))
            as meant
    from (select distinct sought_in, name, kind, status from faults) as faults
    inner join {{ ref('int_odoo_model_members') }} as members
        on faults.sought_in = members.model and (faults.kind = 'field') = members.is_field
    where
        faults.status = 'missing'
        and members.is_loaded
        and damerau_levenshtein(faults.name, members.name) <= 2
    group by faults.sought_in, faults.name
)

select
    files.repo,
    files.path,
    faults.line,
    if(faults.status = 'missing', 'unknown_' || faults.kind, 'undeclared_dependency') as rule,
    -- Odoo installs a module without its demo data if that fails.
    if(faults.is_demo or faults.status = 'automatic', 'warning', 'error') as severity,
    format(
        'The {} `{}`{} ',
        faults.kind, faults.name, if(faults.kind = 'model', '', ' of `' || faults.sought_in || '`')
    ) || if(
        faults.status = 'missing',
        'does not exist. Correct the name, or declare it.'
        || coalesce(' Did you mean `' || namesakes.meant || '`?', ''),
        format(
            'comes from `{}`, which `{}` does not depend on. {}',
            faults.provider, modules.name, {{ odoo_dependency_advice('providers', 'modules') }}
        )
    ) as message
from faults
inner join {{ ref('stg_files') }} as files on faults.file_id = files.file_id
inner join modules on faults.module_id = modules.module_id
left join modules as providers on faults.provider = providers.name and providers.copy_rank = 1
left join namesakes on faults.sought_in = namesakes.sought_in and faults.name = namesakes.name
