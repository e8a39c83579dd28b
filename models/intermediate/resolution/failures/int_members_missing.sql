{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_references_unresolved', 'int_entities', 'int_own_members']),
    'reach': {
        'int_file_modules': 'select name from int_references_unresolved semi join changed using (file_id)',
    },
    'looks_up': ['stg_code_files'],
}) }}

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

-- Only of the graph's own modules and types can all the members be known.
own_containers as (
    select entity_id, role = 'type' as is_type, kind from {{ ref('int_definitions') }}
    where
        role in ('file', 'module', 'type')
        and not is_library
        and family not in ({{ given_values('preprocessed') }})
    union
    select namespace_id, false as is_type, null as kind from {{ ref('int_namespaces_owned') }}
),

-- Where members are dynamic, any object may have these names. A mixin may call what a library's
-- class has, as other calls of that name show. And a mention may be an assignment.
known_names as (
    select name from {{ ref('int_entities') }}
    union
    select name from unresolved
    where reason = 'external' or type != 'CALLS'
),

lookups as (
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
                -- The runtime gives every object and class members such as `__subclasses__`.
                and not regexp_matches(unresolved.name, '^__.+__$')
                and unresolved.name not in (select known_names.name from known_names)
            )
        )
),

candidates as (
    select owners.*
    from (select *, unnest(sought_in_ids) as owner_id from lookups) as owners
    inner join own_containers on owners.owner_id = own_containers.entity_id
    anti join {{ ref('int_containers_incomplete') }} as incomplete
        on owners.owner_id = incomplete.container_id
    where
        -- A type may also gain members from an imported extension. And where members are dynamic,
        -- only a class lists its own: an interface describes objects that may have more.
        not own_containers.is_type
        or (
            owners.module_id not in (
                select module_id from {{ ref('int_modules_importing_extensions') }}
            )
            and (own_containers.kind = 'class' or not owners.has_dynamic_members)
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

available as materialized (
    select distinct relatives.owner_id, members.name
    from relatives
    inner join members on relatives.type_id = members.owner_id
),

with_incomplete_subtype as (
    select owner_id from subtypes
    where type_id in (select container_id from {{ ref('int_containers_incomplete') }})
)

select file_id, name, type, sought_in_ids, 'missing' as reason
from candidates
anti join available
    on candidates.owner_id = available.owner_id and candidates.name = available.name
anti join with_incomplete_subtype on candidates.owner_id = with_incomplete_subtype.owner_id
group by all
-- The member is missing only if every type that the receiver may have lacks it.
having count(*) = len(sought_in_ids)
