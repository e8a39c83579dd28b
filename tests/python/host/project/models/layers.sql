{{ config(materialized='incremental', unique_key='layer', access='public') }}

select budgets.*, count(*) as files
from {{ ref('python_files') }} as files
inner join {{ ref('budgets') }} as budgets using (layer)
{% if is_incremental() %} where layer in (select layer from {{ this }}) {% endif %}
group by all
