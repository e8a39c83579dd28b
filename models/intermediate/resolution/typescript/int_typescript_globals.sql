with uses as (
    select * from {{ ref('int_typescript_specifiers') }}
    where global_name is not null
),

globals as (
    select * from {{ ref('stg_typescript_globals') }}
),

project_files as (
    select * from {{ ref('int_project_files') }}
),

definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where family = 'typescript'
),

-- A script may add to `Array` or stand in for `Promise`, and still the built-in one is meant.
built_in as (
    select definitions.name
    from definitions
    inner join {{ ref('stg_code_files') }} as files on definitions.parent_id = files.file_key
    where files.is_library
)

select
    uses.file_id,
    uses.specifier as name,
    'typescript:' || min(globals.file_id) as target
from uses
inner join globals on uses.repo = globals.repo and uses.global_name = globals.name
left join project_files on globals.file_id = project_files.file_id
where
    uses.project_id is not distinct from project_files.project_id
    and (starts_with(uses.specifier, 'script') or not globals.is_for_scripts)
    and uses.global_name not in (select built_in.name from built_in)
group by uses.file_id, uses.specifier
-- Which of several scripts a page loads is not known.
having count(distinct globals.file_id) = 1
