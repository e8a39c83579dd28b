{{ config(materialized='table') }}

-- Odoo builds a bundle by changing one list, directive by directive. Here each addition gets a
-- place, a list of numbers that sorts as the file would lie in Odoo's list.

with recursive

directives as (
    select * from {{ ref('int_odoo_asset_directives') }}
),

matches as (
    select * from {{ ref('int_odoo_asset_matches') }}
),

inlined (bundle, via, directive, path, target, steps, visited) as (
    select
        bundle,
        bundle as via,
        directive,
        path,
        target,
        [step] as steps,
        [bundle] as visited
    from directives
    union all
    select
        inlined.bundle,
        directives.bundle as via,
        directives.directive,
        directives.path,
        directives.target,
        list_append(inlined.steps, directives.step) as steps,
        list_append(inlined.visited, directives.bundle) as visited
    from inlined
    inner join directives on inlined.path = directives.bundle and inlined.directive = 'include'
    -- Odoo refuses a cycle of includes. The limit on depth also bounds stacked diamonds.
    where not list_contains(inlined.visited, directives.bundle) and len(inlined.steps) < 8
),

turns as (
    select
        * exclude (visited),
        row_number() over (partition by bundle order by steps) as turn
    from inlined
    where directive != 'include'
),

events as (
    select
        turns.*,
        matches.file_id,
        matches.file_rank,
        turns.directive != 'remove' as adds
    from turns
    inner join matches on turns.path = matches.pattern
    union all by name
    select
        turns.*,
        matches.file_id,
        false as adds
    from turns
    inner join matches on turns.target = matches.pattern and turns.directive = 'replace'
),

-- Adding a file that is already in the list changes nothing.
additions as (
    select
        *,
        bool_and(adds) over (history rows between current row and unbounded following) as is_kept
    from events
    window history as (partition by bundle, file_id order by turn asc, adds desc)
    qualify adds and not lag(adds, 1, false) over history
),

targeted as (
    select
        additions.*,
        targets.turn as target_turn,
        targets.file_id as target_id
    from additions
    left join matches on additions.target = matches.pattern and matches.file_rank = 1
    asof left join additions as targets
        on
            additions.bundle = targets.bundle
            and matches.file_id = targets.file_id
            and additions.turn > targets.turn
),

placed as (
    select
        *,
        if(directive = 'prepend', steps[:-2] || [-steps[-1]], steps) || [file_rank] as place
    from targeted
    where target_id is null
    union all
    select
        targeted.*,
        placed.place
        || if(targeted.directive = 'after', [1, -targeted.turn], [-1, targeted.turn])
        || [targeted.file_rank] as place
    from placed
    inner join targeted
        on
            placed.bundle = targeted.bundle
            and placed.file_id = targeted.target_id
            and placed.turn = targeted.target_turn
)

select
    bundle,
    file_id,
    via,
    directive,
    row_number() over (partition by bundle order by list_append(place, 0)) as position
from placed
where is_kept
