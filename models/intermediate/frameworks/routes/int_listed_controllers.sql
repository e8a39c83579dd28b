{%- set laravel_namespace = "'App.Http.Controllers'" -%}

with classes as (
    select symbols.repo, symbols.path, symbols.full_name, definitions.entity_id
    from {{ ref('int_symbol_nodes') }} as symbols
    inner join {{ ref('int_definitions') }} as definitions on symbols.id = definitions.node_id
    where symbols.kind = 'class' and symbols.language in ('php', 'ruby')
),

written as (
    select distinct repo, path, controller, namespace from {{ ref('int_listed_routes_imported') }}
),

sought as (
    select
        *,
        unnest(if(
            starts_with(controller, '.'),
            [namespace || controller, {{ laravel_namespace }} || controller, controller],
            [controller]
        )) as full_name,
        unnest([1, 2, 3]) as preference
    from written
),

-- Letter case is ignored, since Rails may be told to write `api` as `API`. Where several
-- applications have a class of one name, routes mean the nearest.
nearest as (
    select sought.* exclude (full_name, preference), classes.entity_id
    from sought
    inner join classes
        on
            sought.repo = classes.repo
            and lower(ltrim(sought.full_name, '.')) = lower(classes.full_name)
    qualify rank() over (
        partition by sought.repo, sought.path, sought.controller, sought.namespace
        order by
            sought.preference asc,
            len(list_intersect(
                {{ ancestor_paths('sought.path') }}, {{ ancestor_paths('classes.path') }}
            )) desc
    ) = 1
)

select repo, path, controller, namespace, min(entity_id) as entity_id
from nearest
group by repo, path, controller, namespace
having count(distinct entity_id) = 1
