{{ config(materialized='table', meta={
    'by_key': ['int_framework_uses', 'int_template_links', 'stg_symbols', 'stg_files'],
}) }}

select distinct file_id, repo, path, line, node_id, name, type, reason, sought_in
from {{ ref('int_wiring_links') }}
where reason is not null
