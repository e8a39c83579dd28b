with parts as (
    select * from {{ ref('int_test_parts') }}
),

ancestors as (
    select type_id, ancestor_id, position from {{ ref('int_ancestors') }}
    where is_inherited
),

runs as (
    select file_id, definition_id, name, holder_id as scope_id, 0 as position from parts
    where role = 'test'
    union all
    select parts.file_id, parts.definition_id, parts.name, ancestors.type_id, ancestors.position
    from parts
    inner join ancestors on parts.holder_id = ancestors.ancestor_id
    where parts.role = 'test'
),

cases as (
    select holder_id from parts
    where role = 'case'
    union
    select ancestors.type_id as holder_id
    from parts
    inner join ancestors on parts.holder_id = ancestors.ancestor_id
    where parts.role = 'case'
)

select runs.definition_id as test_id, runs.scope_id, cases.holder_id is not null as is_case
from runs
inner join {{ ref('stg_code_files') }} as files on {{ file_of('runs.scope_id') }} = files.file_id
left join cases on runs.scope_id = cases.holder_id
-- Python's tests are known by their names alone, and an application may have a `test_connection`.
where
    files.family != 'python'
    or is_case
    or regexp_matches(files.path, {{ given_pattern('test_paths') }})
qualify runs.position = min(runs.position) over (partition by runs.scope_id, runs.name)
