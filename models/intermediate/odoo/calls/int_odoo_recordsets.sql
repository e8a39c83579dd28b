{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': ['stg_code_files', 'stg_code_expressions', 'int_odoo_paths'],
}) }}

with

python_files as (
    select file_id from {{ ref('int_odoo_paths') }}
    where ends_with(path, '.py')
),

lookups as (
    select * from {{ ref('stg_code_keys') }}
    where file_id in (select python_files.file_id from python_files)
),

expressions as (
    select * from {{ ref('stg_code_expressions') }}
    where file_id in (select python_files.file_id from python_files)
),

-- An XML id has a model only where all its records agree on it.
records as (
    select xml_id, min(model) as model
    from {{ ref('int_odoo_records') }}
    where not is_deletion
    group by xml_id
    having count(distinct model) = 1
),

recordsets as (
    select expression_id, key as model
    from lookups
    where
        not is_call and key = lower(key)
        and regexp_matches(name, '(^|_)env(_|$)|^(pool|registry)$')

    union
    select lookups.expression_id, records.model
    from lookups
    inner join records on lookups.key = records.xml_id
    where lookups.is_call and lookups.name in ('ref', 'browse_ref')

    union
    select members.expression_id, if(members.name = 'user', 'res.users', 'res.company') as model
    from expressions as members
    inner join expressions as receivers on members.receiver_id = receivers.expression_id
    where
        receivers.name = 'env'
        and members.step = 'member'
        and members.name in ('user', 'company', 'companies')

    -- Every model has these from the framework.
    union
    select expression_id, 'res.users' as model
    from expressions
    where step = 'member' and name in ('create_uid', 'write_uid')
)

select expression_id, model, {{ odoo_model_key('model') }} as type_id from recordsets
