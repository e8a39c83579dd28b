{{ config(materialized='table') }}

with links as (
    select * from {{ ref('int_python_links') }}
    union all by name
    select * from {{ ref('int_csharp_links') }}
    union all by name
    select * from {{ ref('int_typescript_links') }}
    union all by name
    select * from {{ ref('int_rust_links') }}
    union all by name
    select * from {{ ref('int_go_links') }}
)

select distinct
    file_id,
    if(module is not null, {{ named_key('module') }}, null) as module_id,
    name,
    coalesce(definition_id, {{ named_key('target') }}) as target_id
from links
where target is not null
