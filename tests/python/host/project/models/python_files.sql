{{ config(materialized='ephemeral') }}

select path, {{ layer_of('path') }}::{{ dbt.type_string() }} as layer
from {{ ref('codekb', 'kb_nodes') }}
where type = 'File' and path like '%.py'
