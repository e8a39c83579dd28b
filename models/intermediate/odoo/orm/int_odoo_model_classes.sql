{{ config(materialized='table') }}

-- A place is a list that sorts as Python's method resolution order does. Odoo puts each class
-- that it loads in front, and a parent named after the class's own model at the back. Of the
-- places that a shared parent gets, the last one holds.

with recursive

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

-- A class that Odoo never loads, such as a test's, adds no parent to a model that it does load.
effective as (
    select * from classes
    qualify is_loaded or not bool_or(is_loaded) over (partition by model)
),

listed as (
    select
        model,
        load_rank,
        list_position(inherit, model) as own_position,
        unnest(inherit) as parent,
        generate_subscripts(inherit, 1) as position
    from effective
),

parents as (
    select
        model,
        parent,
        false as is_delegated,
        load_rank as named_at,
        [0, if(position < own_position, -load_rank, load_rank), position] as place
    from listed
    where parent != model
    union all
    select distinct
        model,
        'base' as parent,
        false as is_delegated,
        null as named_at,
        [1] as place
    from classes
    union all
    select
        model,
        unnest(delegates) as parent,
        true as is_delegated,
        null as named_at,
        [2, -load_rank] as place
    from effective
),

ancestors (model, ancestor, is_delegated, named_at, place, visited) as (
    select distinct
        model,
        model as ancestor,
        false as is_delegated,
        null::bigint as named_at,
        []::bigint[] as place,
        [model] as visited
    from classes
    union all
    select
        ancestors.model,
        parents.parent,
        ancestors.is_delegated or parents.is_delegated as delegated,
        max(parents.named_at) as named_at,
        max(ancestors.place || parents.place) as place,
        list_append(arg_max(ancestors.visited, ancestors.place), parents.parent) as visited
    from ancestors
    inner join parents on ancestors.ancestor = parents.model
    where not list_contains(ancestors.visited, parents.parent)
    group by ancestors.model, parents.parent, delegated
),

placed as (
    select * from ancestors
    qualify
        row_number() over (partition by model, ancestor order by is_delegated asc, place desc) = 1
)

select
    placed.model,
    classes.class_id,
    classes.definition_id as class_definition_id,
    classes.model as class_model,
    classes.module_id,
    classes.is_imported,
    -- An heir keeps the parent that it was given, even where a later class defines that anew.
    if(
        placed.named_at is null or classes.defined_at is null,
        classes.is_loaded,
        placed.named_at >= classes.defined_at
        and coalesce(placed.named_at < classes.replaced_at, true)
    ) as is_loaded,
    if(placed.named_at < classes.replaced_at, null, classes.replacing_module_id)
        as replacing_module_id,
    placed.is_delegated,
    row_number() over (
        partition by placed.model
        order by placed.is_delegated, placed.place || [0, -classes.load_rank, 0], classes.model
    ) as position
from placed
inner join classes on placed.ancestor = classes.model
