with recursive

listed as (
    select * from {{ ref('stg_odoo_installed') }}
),

modules as (
    select * from {{ ref('int_odoo_modules_found') }}
    where copy_rank = 1
),

-- Each round adds the dependencies of what is installed, and the modules that install themselves
-- with it. The first round that adds nothing is the last.
rounds (names) as (
    select list_distinct(list(name) || ['base']) as names from listed
    having count(*) > 0
    union all
    select list_distinct(rounds.names || flatten(list(modules.depends || [modules.name]))) as names
    from rounds
    inner join modules
        on
            list_contains(rounds.names, modules.name)
            or (modules.is_accepted and list_has_all(rounds.names, modules.installed_with))
    group by rounds.names
    having not list_has_all(rounds.names, flatten(list(modules.depends || [modules.name])))
)

select unnest(names) as name from rounds
union
select name from modules
where not exists (select 1 from listed)
