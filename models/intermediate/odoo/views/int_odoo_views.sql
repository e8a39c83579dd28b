{{ config(materialized='table') }}

with recursive

records as (
    select * from {{ ref('stg_odoo_views') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

loaded as (
    select
        records.* exclude (xml_id, inherit_id),
        modules.module_id,
        modules.name as module,
        modules.copy_rank,
        data_files.is_demo,
        {{ odoo_xml_id('modules.name', 'records.xml_id') }} as xml_id,
        {{ odoo_xml_id('modules.name', 'records.inherit_id') }} as inherit_id,
        row_number() over (
            order by modules.load_rank, data_files.position, records.text_start
        ) as load_rank
    from records
    inner join data_files on records.file_id = data_files.file_id
    inner join modules on data_files.module_id = modules.module_id
),

marked as (
    select
        *,
        {{ node_id('repo', "'View'", 'path', 'xml_id') }} as view_id,
        split_part(xml_id, '.', 1) = module
        and row_number() over (partition by module_id, xml_id order by load_rank) = 1 as is_original
    from loaded
),

-- A later record with the same id updates the view. It is a view of its own only where it
-- replaces the architecture.
views as (
    select * from marked
    where is_original or has_arch
    qualify row_number() over (partition by view_id order by load_rank) = 1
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
    linked.* exclude (model, view_type, mode, has_arch),
    lineage.root_id,
    lineage.model,
    lineage.view_type,
    coalesce(linked.mode, if(linked.inherit_id is null, 'primary', 'extension')) as mode
from linked
inner join lineage on linked.view_id = lineage.view_id
qualify row_number() over (partition by linked.view_id order by lineage.hops desc) = 1
