{{ config(materialized='table') }}

with links as (
    {{ given_rows('links') }}
)

select distinct
    file_id,
    if(module is not null, {{ named_key('module') }}, null) as module_id,
    name,
    coalesce(definition_id, {{ named_key('target') }}) as target_id
from links
where target is not null
