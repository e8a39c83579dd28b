{%- set file_level = 1000 -%}

with recursive parts as (
    select * from {{ ref('int_test_parts') }}
),

files as (
    select file_id, file_key, repo, name, directory from {{ ref('stg_code_files') }}
),

ancestors as (
    select type_id, ancestor_id, position from {{ ref('int_ancestors') }}
    where is_inherited
),

scopes as (
    select scope_id from {{ ref('int_test_runs') }}
    union
    select holder_id as scope_id from parts
    where role = 'fixture'
),

nestings as (
    select distinct
        holder_id as scope_id,
        unnest(outer_ids) as owner_id,
        generate_subscripts(outer_ids, 1) as level
    from parts
),

placed as (
    select scopes.scope_id, files.*
    from scopes
    inner join files on {{ file_of('scopes.scope_id') }} = files.file_id
),

-- From the inside out: the scope, those around it, its file, and each conftest.py above that.
levels as (
    select scope_id, scope_id as owner_id, 0 as level from scopes
    union all
    select * from nestings
    union all
    select scope_id, file_key as owner_id, {{ file_level }} as level from placed
    where scope_id != file_key
    union all
    select
        placed.scope_id,
        conftests.file_key as owner_id,
        {{ file_level }} + 1 + length(placed.directory) - length(conftests.directory) as level
    from placed
    inner join files as conftests
        on
            placed.repo = conftests.repo
            and starts_with(placed.directory || '/', ltrim(conftests.directory || '/', '/'))
    where conftests.name = 'conftest.py' and placed.file_id != conftests.file_id
),

-- Star imports and pytest's plugins, and xUnit's class and collection fixtures.
includes as (
    select
        parts.holder_id,
        coalesce(modules.file_key, paths.entity_id) as included_id
    from parts
    inner join {{ ref('int_paths_resolved') }} as paths on parts.path_id = paths.path_id
    left join {{ ref('int_file_modules') }} as modules on paths.entity_id = modules.module_id
    union all
    select parts.holder_id, collections.holder_id as included_id
    from parts
    inner join parts as collections
        on parts.repo = collections.repo and parts.name = collections.name
    where parts.role = 'include' and collections.role = 'collection'
),

links as materialized (
    select holder_id, included_id as next_id, null::integer as position from includes
    union all
    select type_id as holder_id, ancestor_id as next_id, position from ancestors
),

-- `owner_id` is the class or module that has the holder's members as its own.
walk as (
    select scope_id, level, false as is_included, owner_id, owner_id as holder_id, 0 as position
    from levels
    union
    select
        walk.scope_id,
        walk.level,
        walk.is_included or links.position is null as is_included,
        if(links.position is null, links.next_id, walk.owner_id) as owner_id,
        links.next_id as holder_id,
        coalesce(links.position, 0) as position
    from walk
    inner join links on walk.holder_id = links.holder_id
    where links.position is null or walk.position = 0
)

select
    scope_id,
    owner_id,
    holder_id,
    level = 0 as is_innermost,
    level > {{ file_level }} as is_conftest,
    [level, is_included::integer, position] as distance
from walk
