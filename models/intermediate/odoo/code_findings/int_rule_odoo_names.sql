{{ config(materialized='table') }}

with

paths as (
    select * from {{ ref('int_odoo_paths') }}
    where ends_with(path, '.py') or ends_with(path, '.js')
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
    where is_loaded
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

names as (
    select * from {{ ref('int_odoo_unknown_names') }}
    union all by name
    select * from {{ ref('int_odoo_undeclared_names') }}
),

guarded as (
    select distinct names.file_id, names.line
    from names
    inner join {{ ref('stg_odoo_guarded_lines') }} as guards
        on
            names.file_id = guards.file_id
            and names.line between guards.first_line and guards.last_line
),

-- What Odoo installs unasked along with a module is there, unless someone has removed it.
companions as (
    select coverage.module_id, modules.name
    from (
        select module_id, unnest(companion_ids) as companion_id from {{ ref('int_odoo_coverage') }}
    ) as coverage
    inner join modules on coverage.companion_id = modules.module_id
),

kinds as (
    select model, bool_or(kind = 'transient') as is_transient from {{ ref('int_odoo_classes') }}
    group by model
),

-- Odoo reads `depends` only from a field or its method, and stops where a wizard's path leaves it.
heeded_depends as (
    select members.member_id, if(kinds.is_transient, members.model, null) as only_in
    from members
    inner join kinds on members.model = kinds.model
    where
        members.is_field
        or members.name in (select fields.compute from members as fields)
        or members.name = '_compute_display_name'
)

select
    paths.repo,
    paths.path,
    names.line,
    if(names.provider is null, 'unknown_' || names.kind, 'undeclared_dependency') as rule,
    case
        when guarded.line is not null or names.is_conditional then 'warning'
        when companions.name is not null then 'warning'
        -- Odoo only logs the first, and may never call an override of what is gone.
        when names.role in ('watches', 'super') then 'warning'
        when names.role = 'comodel' and modules.series < 19 then 'warning'
        when names.role = 'depends' and heeded_depends.member_id is null then 'warning'
        when names.role = 'depends' and heeded_depends.only_in != names.model then 'warning'
        -- Code may give a class a private attribute as it runs.
        when names.role = 'attribute' and names.kind = 'field' and starts_with(names.name, '_')
            then 'warning'
        -- A method's body may be reached only on a server that has the other module.
        when
            names.provider is not null
            and names.role in ('attribute', 'reads', 'rpc', 'searches', 'writes')
            then 'warning'
        else 'error'
    end as severity,
    case
        when names.provider is not null
            then format(
                'The {} `{}` comes from the module `{}`. Add that to the `depends` of `{}`.',
                names.kind, concat_ws('.', names.model, names.name), names.provider, modules.name
            )
        when names.kind = 'model'
            then format(
                'No module defines the model `{}`. Correct the name, or add its module.', names.name
            )
        when names.advice is not null
            then format('Odoo {} has no `{}`. {}.', modules.series, names.name, names.advice)
        when names.role = 'super'
            then format(
                '`super()` has no `{}` in `{}`. Override the method that replaced it.',
                names.name, names.model
            )
        else format(
            'The model `{}` has no {} `{}`. Correct the name, or declare it.',
            names.model, names.kind, names.name
        )
    end as message
from names
inner join paths on names.file_id = paths.file_id
inner join modules on paths.module_id = modules.module_id
left join guarded on names.file_id = guarded.file_id and names.line = guarded.line
left join companions on paths.module_id = companions.module_id and names.provider = companions.name
left join heeded_depends on names.src_id = heeded_depends.member_id
