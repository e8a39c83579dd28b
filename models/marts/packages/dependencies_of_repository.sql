{{ config(materialized='table_function', parameters=['repository']) }}

select * from {{ ref('kb_dependencies') }}
where repository is null or repo = repository
order by repo, registry, dev, package
{{ limit_or_error(
    'repository is null or repository in (select repo from ' ~ ref('kb_repositories') ~ ')',
    "'no repository is named ' || repository"
) }}
