with

in_strings as (
    select
        file_id,
        line,
        src_id,
        name,
        sought_in[1] as model,
        role,
        is_conditional,
        case
            when role in ('inherit', 'delegates', 'comodel', 'env') then 'model'
            when role in ('compute', 'inverse', 'search', 'method', 'rpc') then 'method'
            else 'field'
        end as kind
    from {{ ref('int_odoo_unresolved_names') }}
    where reason = 'missing'
),

-- A test or a migration, which the module does not import, may add what it uses.
attributes as (
    select
        file_id,
        unnest(lines) as line,
        name,
        model,
        advice,
        if(is_super, 'super', 'attribute') as role,
        if(type = 'CALLS', 'method', 'field') as kind
    from {{ ref('int_odoo_given_reasons') }}
    where file_id in (select imported.file_id from {{ ref('int_odoo_python_files') }} as imported)
)

select * from in_strings
union all by name
select * from attributes
