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
            where family in (select universal_in from changed)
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
        (is_extension::bigint << 40) + (position::bigint << 20) + preference as remoteness,
        hash(owner_id, alternative_id, name_key) as lookup_key
    from {{ ref('int_member_candidates') }}
),

nearest as (
    select
        lookup_key,
        spaces,
        min(remoteness) filter (where not is_never_hidden and not is_only_assigned) as remoteness,
        count(*) filter (where is_typed_value) > 0 as has_declared_type
    from members
    group by all
),

-- Only where a class has a static and an instance member of one name must a receiver be the one
-- or the other.
two_sided as (
    select lookup_key from nearest
    where spaces & ({{ static_space() }} | {{ type_space() }}) = {{ static_space() }}
    intersect
    select lookup_key from nearest
    where spaces & ({{ instance_space() }} | {{ type_space() }}) = {{ instance_space() }}
)

select
    members.owner_id,
    members.alternative_id,
    members.name_key,
    members.entity_id,
    members.position,
    members.is_extension,
    if(
        members.lookup_key in (select two_sided.lookup_key from two_sided),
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
        else members.remoteness = nearest.remoteness
    end
