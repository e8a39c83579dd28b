select
    repo,
    path,
    null::integer as line,
    'names the project ' || target || ', which is not indexed' as reason
from {{ ref('int_dotnet_references') }}
-- A solution may also list kinds of project that are not read, such as C++ ones.
where referenced_id is null and regexp_matches(target, '(?i)\.(cs|fs|vb)proj$')

union

select
    repo,
    path,
    null::integer as line,
    name || ' is not resolved, since several repositories provide it: '
    || array_to_string(provider_repos, ', ') as reason
from {{ ref('int_requirements') }}
where len(provider_repos) > 1

union

select
    repo,
    path,
    line,
    case
        when kind = 'script' then 'applies the script ' || value || ', which is not indexed'
        when value like 'project(%' then 'depends on ' || value || ', which was not found'
        else 'a dependency was not read: ' || regexp_replace(value, '^[$][{]([^}]*)[}]$', '\1')
    end as reason
from {{ ref('int_gradle_values') }}
where is_unread and kind in ('dependency', 'script')
