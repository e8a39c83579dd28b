{{ config(materialized='table') }}

with

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
    where is_loaded
),

methods as (
    select members.*
    from {{ ref('int_odoo_members') }} as members
    semi join classes on members.class_id = classes.class_id and classes.is_loaded
    where not members.is_field
),

-- A mixin's method is often a default that is meant to be replaced, so only a model's own count.
replaced as (
    select own.member_id, arg_max(modules.name, modules.load_rank) as provider
    from methods as own
    inner join modules as own_modules on own.module_id = own_modules.module_id
    inner join methods as earlier
        on own.model = earlier.model and own.name = earlier.name
    inner join modules on earlier.module_id = modules.module_id
    where
        own.module_id != earlier.module_id
        and earlier.body in ('extends', 'replaces')
        and list_contains(own_modules.visible_ids, earlier.module_id)
    group by own.member_id
)

select
    methods.repo,
    methods.path,
    methods.line_start as line,
    'missing_super' as rule,
    'warning' as severity,
    format(
        '`{}.{}` does not call `super()`, so the method of {} never runs. Call it.',
        methods.model, methods.name, coalesce('`' || replaced.provider || '`', 'the framework')
    ) as message
from methods
left join replaced on methods.member_id = replaced.member_id
where
    methods.body in ('empty', 'replaces')
    and (
        replaced.provider is not null
        or methods.name in ('copy', 'copy_data', 'create', 'default_get', 'unlink', 'write')
    )

union all
select
    classes.repo,
    classes.path,
    classes.line_start as line,
    'never_imported' as rule,
    'warning' as severity,
    format(
        'Odoo never loads `{}`, so it adds nothing to `{}`. Import its file in `__init__.py`.',
        classes.short_name, classes.model
    ) as message
from classes
semi join modules on classes.module_id = modules.module_id
where
    not classes.is_imported
    and not regexp_matches(classes.path, '/(tests?|migrations|upgrades|examples?|docs?|static)/')
