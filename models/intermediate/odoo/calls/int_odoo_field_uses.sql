with recursive

uses as (
    select * from {{ ref('int_odoo_typed_field_uses') }}
),

-- Each override of a method adds to the values or the domain that it returns.
returned as materialized (
    select uses.*, methods.model as method_model, methods.name as method_name
    from uses
    inner join {{ ref('int_odoo_members') }} as methods
        on uses.returned_by_id = methods.definition_id
),

-- The methods whose results reach an ORM call, directly or through other such methods.
feeders (method_model, method_name, model, role, via, basis, is_certain) as (
    select callee_model, callee_name, model, role, via, basis, is_certain from uses
    where callee_name is not null and model is not null
    union
    select
        returned.callee_model,
        returned.callee_name,
        feeders.model,
        feeders.role,
        feeders.via || returned.via as via,
        feeders.basis,
        feeders.is_certain and returned.is_certain as is_certain
    from feeders
    inner join returned
        on
            feeders.method_model = returned.method_model
            and feeders.method_name = returned.method_name
    where
        returned.callee_name is not null
        and coalesce(returned.role = feeders.role, true)
        and len(feeders.via) < 3
),

named as (
    select file_id, symbol_id, line, role, via, name, model, basis, is_certain from uses
    where name is not null and returned_by_id is null
    union all by name
    select
        returned.file_id,
        returned.symbol_id,
        returned.line,
        returned.role,
        feeders.via || returned.via as via,
        returned.name,
        feeders.model,
        feeders.basis,
        feeders.is_certain
    from returned
    inner join feeders
        on
            returned.method_model = feeders.method_model
            and returned.method_name = feeders.method_name
            and returned.role = feeders.role
    where returned.name is not null
),

-- A test or a migration, which the module does not import, may make what it names.
loaded_files as (
    select * from {{ ref('int_odoo_loaded_files') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

guards as (
    select * from {{ ref('stg_odoo_guards') }}
)

select
    named.file_id,
    named.line,
    coalesce(named.symbol_id, paths.file_node_id) as src_id,
    paths.module_id,
    named.model,
    named.role,
    named.via as subview,
    named.name,
    named.basis,
    named.is_certain
    and modules.is_loaded
    and loaded_files.file_id is not null
    and (guards.name is null or not (guards.is_tested or named.role = 'writes')) as is_required
from named
inner join paths on named.file_id = paths.file_id
inner join {{ ref('int_odoo_modules') }} as modules on paths.module_id = modules.module_id
left join loaded_files on named.file_id = loaded_files.file_id
left join guards
    on named.file_id = guards.file_id and split_part(named.name, '.', 1) = guards.name
