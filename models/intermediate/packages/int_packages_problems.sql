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
        when kind = 'script' then 'applies the script ' || value || ', which was not found'
        when value like 'project(%' then 'depends on ' || value || ', which was not found'
        else 'a dependency was not read: ' || regexp_replace(value, '^[$][{]([^}]*)[}]$', '\1')
    end as reason
from {{ ref('int_gradle_values') }}
where is_unread and kind in ('dependency', 'script')

union

select
    repo,
    path,
    line,
    if(
        role = 'requires',
        'requires ' || target || ', where no project is indexed',
        'includes ' || target || ', which is not indexed or is no list of packages'
    ) as reason
from {{ ref('int_pip_targets') }} as targets
semi join {{ ref('int_pip_inclusions') }} as used on targets.file_id = used.included_id
where targets.name is null and targets.included_id is null

union

select
    repo,
    path,
    null::integer as line,
    'the name of the dependency ' || name || ' is not fully known' as reason
from {{ ref('int_requirements') }}
where contains(name, '${')
