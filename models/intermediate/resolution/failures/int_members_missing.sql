with unresolved as (
    select * from {{ ref('int_references_unresolved') }}
),

ancestors as (
    select type_id, ancestor_id from {{ ref('int_ancestors') }}
),

files as (
    select files.file_id, modules.module_id, families.*
    from {{ ref('stg_code_files') }} as files
    inner join {{ ref('int_file_modules') }} as modules on files.file_id = modules.file_id
    inner join {{ ref('language_families') }} as families on files.family = families.family
),

third_party_imports as (
    select imports.file_id
    from {{ ref('stg_code_imports') }} as imports
    inner join {{ ref('int_paths_failed') }} as paths on imports.path_id = paths.path_id
    inner join {{ ref('stg_code_paths') }} as written on imports.path_id = written.path_id
    anti join {{ ref('int_built_in_names') }} as built_in
        on written.family = built_in.family and written.names[1] = built_in.name
),

-- Where a library can add methods to any type, importing one leaves no type closed.
extended_modules as (
    select files.module_id
    from files
    semi join third_party_imports on files.file_id = third_party_imports.file_id
    where files.has_extensions
),

closed as (
    select entity_id, role = 'type' as is_type, kind from {{ ref('int_definitions') }}
    where role in ('file', 'module', 'type') and not is_library
    union
    select namespace_id, false as is_type, null as kind from {{ ref('int_namespaces_owned') }}
),

-- A mixin may call what a library's class has, which other calls of that name then show. And a
-- mention that is no call may be the assignment that makes the member.
declared as (
    select name from {{ ref('int_entities') }}
    union
    select name from unresolved
    where reason = 'external' or type != 'CALLS'
),

asked as (
    select distinct
        unresolved.file_id, unresolved.name, unresolved.type, unresolved.sought_in_ids,
        files.module_id, files.has_dynamic_members
    from unresolved
    inner join files on unresolved.file_id = files.file_id
    anti join {{ ref('int_built_in_names') }} as built_in
        on files.family = built_in.family and unresolved.name = built_in.name
    where
        unresolved.sought_in_ids is not null
        -- Any code can set an attribute, so only a call of what nothing declares is certain.
        and (
            not files.has_dynamic_members
            or (
                unresolved.type = 'CALLS'
                and unresolved.name not in (select declared.name from declared)
            )
        )
),

candidates as (
    select owners.*
    from (select *, unnest(sought_in_ids) as owner_id from asked) as owners
    inner join closed on owners.owner_id = closed.entity_id
    anti join {{ ref('int_containers_incomplete') }} as incomplete
        on owners.owner_id = incomplete.container_id
    where
        not closed.is_type
        or (
            owners.module_id not in (select extended_modules.module_id from extended_modules)
            and (closed.kind = 'class' or not owners.has_dynamic_members)
        )
),

-- The receiver may be of a subtype, and that may have the member from any of its other bases.
subtypes as (
    select distinct owner_id, owner_id as type_id from candidates
    union
    select ancestor_id, type_id from ancestors
    where ancestor_id in (select candidates.owner_id from candidates)
),

relatives as (
    select * from subtypes
    union
    select subtypes.owner_id, ancestors.ancestor_id
    from subtypes
    inner join ancestors on subtypes.type_id = ancestors.type_id
),

members as (
    select owner_id, name from {{ ref('int_own_members') }}
    union all
    select owner_id, name from {{ ref('int_given_members') }}
),

offered as materialized (
    select distinct relatives.owner_id, members.name
    from relatives
    inner join members on relatives.type_id = members.owner_id
),

with_open_subtype as (
    select owner_id from subtypes
    where type_id in (select container_id from {{ ref('int_containers_incomplete') }})
)

select file_id, name, type, sought_in_ids, 'missing' as reason
from candidates
anti join offered on candidates.owner_id = offered.owner_id and candidates.name = offered.name
anti join with_open_subtype on candidates.owner_id = with_open_subtype.owner_id
group by all
having count(*) = len(sought_in_ids)
