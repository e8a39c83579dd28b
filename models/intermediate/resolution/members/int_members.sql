{{ config(materialized='table', meta={
    'key': file_of('owner_id'),
    'by_key': {
        'int_member_providers': file_of('owner_id'),
        'int_super_lookups': file_of('owner_id'),
        'int_types_named': file_of('entity_id'),
    },
    'reach': {
        'int_members_used': files_of('
            select owner_id from changed
            union select owner_id from int_member_providers
            where provider_id in (select owner_id from changed)
            union select entity_id from int_types_named
            where family in (select extends_all_of from changed)
            union select class_id from int_super_lookups
            where hash(name) in (select name_key from changed)
        '),
        'int_ancestors': files_of('
            select class_id from int_super_lookups where self_id in (select type_id from changed)
        '),
    },
}) }}

with members as (
    select
        *,
        -- Any member of the type or of an ancestor comes before an extension method.
        {{ sort_key(['is_extension', 'position', 'preference']) }} as distance,
        hash(owner_id, alternative_id, name_key) as lookup_key
    from {{ ref('int_member_candidates') }}
),

-- A member hides only those that lie in the same spaces, so a field does not hide a method.
nearest as (
    select
        lookup_key,
        spaces,
        min(distance) filter (where not is_never_hidden and not is_only_assigned) as distance,
        count(*) filter (where is_typed_value) > 0 as has_declared_type
    from members
    group by all
),

-- Only where a class has a static and an instance member of one name must a receiver be the one
-- or the other.
static_and_instance as (
    select lookup_key from nearest
    where spaces & {{ type_space() }} = 0
    group by lookup_key
    having
        count(*) > 1
        and bool_or({{ in_space('spaces', static_space()) }})
        and bool_or({{ in_space('spaces', instance_space()) }})
)

select
    members.owner_id,
    members.alternative_id,
    members.name_key,
    members.entity_id,
    members.position,
    members.is_extension,
    if(
        members.lookup_key in (select lookup_key from static_and_instance),
        members.spaces & ({{ static_space() }} | {{ instance_space() }} | {{ accessor_spaces() }}),
        members.spaces
    ) as spaces,
    members.arguments,
    -- Most types that inherit a member see it alike, and share one result.
    hash(members.entity_id, members.is_extension, members.arguments) as result_id
from members
inner join nearest on members.lookup_key = nearest.lookup_key and members.spaces = nearest.spaces
where
    case
        when is_never_hidden then true
        -- An attribute has the types of all that is assigned to it, unless one is declared.
        when is_only_assigned then not nearest.has_declared_type
        else members.distance = nearest.distance
    end
