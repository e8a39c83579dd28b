with

modules as (
    select * from {{ ref('int_odoo_modules_found') }}
),

listed as (
    select
        module_id,
        repo,
        is_accepted,
        len(depends) > 0 as is_declared,
        -- Odoo makes a module that names no dependency depend on base.
        if(len(depends) > 0 or name = 'base', depends, ['base']) as names
    from modules
),

wanted as (
    select
        module_id,
        repo,
        is_accepted,
        is_declared,
        unnest(names) as dependency,
        generate_subscripts(names, 1) as position
    from listed
)

select
    wanted.* exclude (is_accepted),
    modules.module_id is null as is_absent,
    coalesce(
        modules.module_id,
        {{ node_id('wanted.repo', "'OdooModule'", 'null', 'wanted.dependency') }}
    ) as dependency_id
from wanted
left join modules on wanted.dependency = modules.name
qualify
    row_number() over (
        partition by wanted.module_id, wanted.dependency
        order by
            wanted.is_accepted and modules.is_accepted desc,
            modules.repo = wanted.repo desc,
            modules.copy_rank asc
    ) = 1
