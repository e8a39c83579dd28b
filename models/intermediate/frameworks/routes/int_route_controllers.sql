with uses as (
    select * from {{ ref('int_route_uses') }}
),

controllers as (
    select node_id, framework, unnest(coalesce(urls, [''])) as url from uses
    where role = 'controller' and symbol_kind in ('class', 'interface', 'record')
),

classes as (
    select entity_id, node_id, name from {{ ref('int_definitions') }}
    where role = 'type' and not is_library
),

lineages as (
    select entity_id, entity_id as ancestor_id, 0 as position from classes
    union all
    select type_id as entity_id, ancestor_id, position from {{ ref('int_ancestors') }}
    where is_inherited
),

-- A class with no prefix of its own has that of its nearest base.
prefixed as (
    select lineages.entity_id, controllers.framework, controllers.url
    from controllers
    inner join classes on controllers.node_id = classes.node_id
    inner join lineages on classes.entity_id = lineages.ancestor_id
    qualify rank() over (partition by lineages.entity_id order by lineages.position) = 1
),

-- Every public method of such a class is an action, with or without an attribute.
conventional as (
    select distinct classes.entity_id, bases.framework, bases.rule, bases.settings
    from {{ ref('int_framework_classes') }} as derived
    inner join uses as bases on derived.library = bases.library
    inner join classes on derived.node_id = classes.node_id
    where bases.role = 'actions' and ends_with(classes.name, 'Controller')
)

select
    classes.node_id as class_id,
    regexp_replace(classes.name, 'Controller$', '') as name,
    coalesce(prefixed.framework, conventional.framework) as framework,
    prefixed.url,
    conventional.rule,
    conventional.settings
from prefixed
full join conventional on prefixed.entity_id = conventional.entity_id
inner join classes on coalesce(prefixed.entity_id, conventional.entity_id) = classes.entity_id
