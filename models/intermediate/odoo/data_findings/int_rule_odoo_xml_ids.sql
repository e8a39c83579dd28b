{{ config(materialized='table') }}

with

ids as (
    select * from {{ ref('int_odoo_xml_ids') }}
    where is_loaded and kind != 'unlisted'
),

files as (
    select * from {{ ref('stg_files') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

faults as (
    select * from {{ ref('int_odoo_id_uses') }}
    where
        is_required
        and status not in ('found', 'external', 'unknown')
        -- Once the modules are installed, it does not matter which of them loaded first.
        and (is_at_load or status != 'automatic')
        -- Code that may not run, or that only asks for a group, can do without another module.
        and (
            is_at_load
            or role in ('looks_up', 'renders', 'calls', 'arch_group')
            or status in ('missing', 'deleted')
        )
),

lost as (
    select distinct xml_id, provider from faults
    where status in ('missing', 'absent')
),

-- Either half of the id may be the wrong one.
near_misses as (
    select lost.xml_id, ids.xml_id as meant
    from lost
    inner join ids on split_part(lost.xml_id, '.', 2) = split_part(ids.xml_id, '.', 2)
    -- An extension is often named as its parent is.
    anti join faults on lost.xml_id = faults.xml_id and ids.node_id = faults.src_id
    union all
    select lost.xml_id, ids.xml_id as meant
    from lost
    inner join ids on lost.provider = ids.module
    where
        if(
            abs(length(lost.xml_id) - length(ids.xml_id)) <= 2,
            damerau_levenshtein(lost.xml_id, ids.xml_id) <= 2,
            false
        )
),

namesakes as (
    select xml_id, arg_max(meant, (jaro_winkler_similarity(xml_id, meant), meant)) as meant
    from near_misses
    group by xml_id
)

select
    files.repo,
    files.path,
    faults.line,
    case faults.status
        when 'later' then 'data_order'
        when 'unlisted' then 'unlisted_data_file'
        when 'undeclared' then 'undeclared_dependency'
        when 'automatic' then 'undeclared_dependency'
        else 'unknown_xml_id'
    end as rule,
    -- Odoo installs a module without its demo data if that fails. An unknown group has no members.
    case
        when faults.is_demo or faults.role in ('group', 'arch_group') then 'warning'
        when faults.status in ('automatic', 'demo') then 'warning'
        when faults.is_at_load then 'error'
        when starts_with(faults.role, 'maybe_') and faults.status != 'missing' then 'warning'
        when faults.status = 'absent' then 'warning'
        else 'error'
    end as severity,
    format('The XML id `{}` ', faults.xml_id) || case faults.status
        when 'missing' then 'does not exist. Correct it, or declare the record.'
        when 'absent'
            then
                'belongs to `' || faults.provider || '`, which is neither indexed nor a dependency '
                || 'of `' || modules.name || '`. Correct it, or add that module to `depends`.'
        when 'deleted' then 'is removed by a `<delete>`. Use another record, or drop the deletion.'
        when 'demo' then 'exists only with demo data. Declare the record in a file under `data`.'
        when 'unlisted'
            then
                'is declared in `' || faults.dst_path || '`, which the manifest does not list. '
                || 'Add that file to `data`.'
        when 'later'
            then
                'is used before it is declared. ' || if(
                    faults.dst_path = files.path,
                    'Move its record above this one.',
                    format('List `{}` before this file in the manifest.', faults.dst_path)
                )
        else format(
            'comes from `{}`, which `{}` does not depend on. {}',
            faults.provider, modules.name, {{ odoo_dependency_advice('providers', 'modules') }}
        )
    end || coalesce(' Did you mean `' || namesakes.meant || '`?', '') as message
from faults
inner join files on faults.file_id = files.file_id
inner join modules on faults.module_id = modules.module_id
left join modules as providers on faults.provider = providers.name and providers.copy_rank = 1
left join namesakes on faults.xml_id = namesakes.xml_id
