{{ config(materialized='table') }}

with recursive

modules as (
    select * from {{ ref('int_odoo_modules_found') }}
),

dependencies as (
    select * from {{ ref('int_odoo_dependencies') }}
),

reached (module_id, reached_id) as (
    select
        module_id,
        module_id as reached_id
    from modules
    union
    select
        reached.module_id,
        dependencies.dependency_id
    from reached
    inner join dependencies on reached.reached_id = dependencies.module_id
),

cyclic as (
    select dependencies.module_id
    from dependencies
    inner join reached
        on
            dependencies.dependency_id = reached.module_id
            and dependencies.module_id = reached.reached_id
),

-- Odoo skips a module that it refuses or that is in a cycle, and all that depend on one.
skipped as (
    select
        reached.module_id,
        arg_min(modules.name, (reached.module_id != reached.reached_id, modules.name)) as obstacle
    from reached
    inner join modules on reached.reached_id = modules.module_id
    where not modules.is_accepted or modules.module_id in (select cyclic.module_id from cyclic)
    group by reached.module_id
),

-- Odoo loads modules by their longest distance from base, then by name. From Odoo 19, a test
-- module loads straight after its last dependency. An absent dependency counts as one step.
load_keys (module_id, load_key, steps) as (
    select
        module_id,
        { 'depth': if(name = 'base', 0, 1), 'name': name } as load_key,
        0 as steps
    from modules
    union all
    select
        modules.module_id,
        max(
            if(
                starts_with(modules.name, 'test_') and modules.series >= 19,
                {
                    'depth': load_keys.load_key['depth'],
                    'name': load_keys.load_key['name'] || ' ' || modules.name
                },
                { 'depth': load_keys.load_key['depth'] + 1, 'name': modules.name }
            )
        ) as load_key,
        max(load_keys.steps) + 1 as steps
    from load_keys
    inner join dependencies on load_keys.module_id = dependencies.dependency_id
    inner join modules on dependencies.module_id = modules.module_id
    -- Only a cycle makes a chain this long.
    where load_keys.steps < (select least(count(counted.module_id), 100) from modules as counted)
    group by modules.module_id
),

-- Assets follow another order: that in which a depth-first walk, starting from applications,
-- leaves each module. Such a walk enters a module by its smallest route.
routes (module_id, route, visited) as (
    select
        module_id,
        [row_number() over (order by is_application desc, sequence asc, name asc, copy_rank asc)],
        [module_id] as visited
    from modules
    union all
    select
        dependencies.dependency_id,
        min(list_append(routes.route, dependencies.position)) as route,
        list_append(arg_min(routes.visited, routes.route), dependencies.dependency_id) as visited
    from routes
    inner join dependencies on routes.module_id = dependencies.module_id
    where not list_contains(routes.visited, dependencies.dependency_id)
    group by dependencies.dependency_id
),

keyed as (
    select
        modules.*,
        skipped.obstacle,
        modules.name in (select installed.name from {{ ref('int_odoo_installed') }} as installed)
            as is_installed,
        (
            select list(reached.reached_id order by reached.reached_id) from reached
            where reached.module_id = modules.module_id
        ) as visible_ids,
        (
            select max(load_keys.load_key) from load_keys
            where load_keys.module_id = modules.module_id
        ) as load_key,
        (
            -- A null sorts last, which puts a module after all that it leads to.
            select list_append(min(routes.route), null) from routes
            where routes.module_id = modules.module_id
        ) as asset_key
    from modules
    left join skipped on modules.module_id = skipped.module_id
)

select
    * exclude (load_key, asset_key),
    copy_rank = 1 and obstacle is null and is_installed as is_loaded,
    row_number() over (order by load_key, copy_rank) as load_rank,
    row_number() over (order by asset_key) as asset_rank
from keyed
