{{ config(materialized='table', meta={
    'key': 'src_id', 'by_key': {'int_odoo_member_steps': 'src_id'},
}) }}

with links as (
    select
        modules.repo,
        steps.src_id,
        steps.dst_id,
        list(distinct steps.role order by steps.role) as roles,
        list_sort(list(distinct steps.line) filter (steps.line is not null)) as lines,
        if(count(steps.basis) = count(*), min(steps.basis), null) as basis
    from {{ ref('int_odoo_member_steps') }} as steps
    inner join {{ ref('int_odoo_modules') }} as modules on steps.module_id = modules.module_id
    where steps.src_id != steps.dst_id
    group by modules.repo, steps.src_id, steps.dst_id
)

select
    repo,
    src_id,
    dst_id,
    'REFERENCES' as type,
    {% call odoo_attrs() %} 'roles', roles, 'lines', lines, 'receiver', basis {% endcall %} as attrs
from links
