with sought as (
    select * from {{ ref('int_members_used') }}
),

own_members as (
    select * from sought
    where not is_given
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

named_types as (
    select * from {{ ref('int_types_named') }}
),

ordinary as (
    select providers.* exclude (provider_id), own_members.* exclude (owner_id)
    from {{ ref('int_member_providers') }} as providers
    inner join own_members on providers.provider_id = own_members.owner_id
),

universal as (
    select
        types.entity_id as owner_id,
        1000 as position,
        {{ empty_term() }} as arguments,
        own_members.* exclude (owner_id)
    from own_members
    inner join named_types as types on own_members.universal_in = types.family
),

-- `super` sees what comes after its class among the ancestors of `self`.
through_super as (
    select
        supers.owner_id,
        ancestors.position,
        list_append(ancestors.arguments, {{ term_part("'s'", 'supers.self_id', "'s'") }})
            as arguments,
        own_members.* exclude (owner_id)
    from {{ ref('int_super_lookups') }} as supers
    left join ancestors as own
        on supers.self_id = own.type_id and supers.class_id = own.ancestor_id
    inner join ancestors on supers.self_id = ancestors.type_id
    inner join own_members
        on ancestors.ancestor_id = own_members.owner_id and hash(supers.name) = own_members.name_key
    where coalesce(own.position, 0) < ancestors.position
),

given as (
    select *, given_position as position, {{ empty_term() }} as arguments from sought
    where is_given
)

select * from ordinary
union all by name
select * from given
union all by name
select * from universal
union all by name
select * from through_super
