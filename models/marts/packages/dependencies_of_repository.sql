{{ config(materialized='table_function', parameters=['repository']) }}

select * from {{ ref('kb_dependencies') }}
where repository is null or repo = repository
order by repo, registry, dev, package
