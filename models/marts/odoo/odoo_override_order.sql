{{ config(materialized='table_function', parameters=['model_name']) }}

select
    (row_number() over (order by position))::integer as position,
    path,
    line,
    class_name,
    module,
    edit_policy,
    repo,
    node_id
from {{ ref('odoo_classes') }}
where model = model_name and class_model = model
order by position
{{ limit_or_error(
    'model_name in (select full_name from ' ~ ref('kb_nodes') ~ " where type = 'Model')",
    "'there is no Odoo model named ' || model_name"
) }}
