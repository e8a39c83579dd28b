{{ config(materialized='table') }}

{% set values = ['title', 'model', 'view_type', 'mode', 'priority', 'is_active'] %}

with recursive

records as (
    select * from {{ ref('int_odoo_view_records') }}
),

-- A later record with the same id changes the values that it gives.
merged as (
    select
        target,
        {% for name in values %}
            arg_max({{ name }}, turn) as {{ name }},
        {% endfor %}
        arg_max_null(inherit_id, turn) filter (sets_parent) as inherit_id,
        arg_max(is_deletion, turn) as is_deleted
    from records
    where is_applied
    group by target
),

starts as (
    select view_id, list_sort(list(text_start)) as record_starts from records
    group by view_id
),

-- Such a record is a view of its own only where it replaces the architecture.
views as (
    select
        records.* exclude (is_deletion, inherit_id, {{ values | join(', ') }}),
        {% for name in values + ['inherit_id'] %}
            coalesce(if(records.is_applied, null, records.{{ name }}), merged.{{ name }})
                as {{ name }},
        {% endfor %}
        coalesce(merged.is_deleted, false) as is_deleted,
        starts.record_starts
    from records
    inner join starts on records.view_id = starts.view_id
    left join merged on records.target = merged.target
    where records.is_original or records.has_arch
    qualify row_number() over (partition by records.view_id order by records.turn) = 1
),

linked as (
    select
        views.*,
        parents.view_id as parent_id
    from views
    left join views as parents
        on
            views.inherit_id = parents.xml_id
            and parents.is_original
            and views.view_id != parents.view_id
    qualify
        row_number() over (
            partition by views.view_id
            order by parents.repo = views.repo desc, parents.copy_rank asc
        ) = 1
),

-- An extension may leave its model and its type to its parent.
lineage (view_id, root_id, next_id, model, view_type, hops) as (
    select
        view_id,
        view_id as root_id,
        parent_id as next_id,
        model,
        view_type,
        0 as hops
    from linked
    union all
    select
        lineage.view_id,
        linked.view_id as root_id,
        linked.parent_id as next_id,
        coalesce(lineage.model, linked.model) as model,
        coalesce(lineage.view_type, linked.view_type) as view_type,
        lineage.hops + 1 as hops
    from lineage
    inner join linked on lineage.next_id = linked.view_id
    where lineage.hops < 32
)

select
    linked.* exclude (model, view_type, mode, has_arch, sets_parent, target, is_applied),
    lineage.root_id,
    lineage.model,
    lineage.view_type,
    if(linked.inherit_id is null, 'primary', coalesce(linked.mode, 'extension')) as mode
from linked
inner join lineage on linked.view_id = lineage.view_id
qualify row_number() over (partition by linked.view_id order by lineage.hops desc) = 1
