{%- set after_all_ancestors = 1000 -%}

with used as (
    select * from {{ ref('int_members_used') }}
),

own_members as (
    select * from used
    where not is_given
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

named_types as (
    select * from {{ ref('int_types_named') }}
),

provided as (
    select providers.* exclude (provider_id), own_members.* exclude (owner_id)
    from {{ ref('int_member_providers') }} as providers
    inner join own_members on providers.provider_id = own_members.owner_id
),

-- An extension method of Object is a member of every type.
universal as (
    select
        types.entity_id as owner_id,
        {{ after_all_ancestors }} as position,
        {{ empty_term() }} as arguments,
        own_members.* exclude (owner_id)
    from own_members
    inner join named_types as types on own_members.extends_all_of = types.family
),

-- `super` sees what comes after its class among the ancestors of `self`.
through_super as (
    select
        supers.owner_id,
        ancestors.position,
        -- A method that returns its receiver still gives the type of `self`, and not the base.
        list_append(
            ancestors.arguments,
            {{ term_part(place_of('self'), 'supers.self_id', place_of('self')) }}
        ) as arguments,
        own_members.* exclude (owner_id)
    from {{ ref('int_super_lookups') }} as supers
    left join ancestors as own
        on supers.self_id = own.type_id and supers.class_id = own.ancestor_id
    inner join ancestors on supers.self_id = ancestors.type_id
    inner join own_members
        on ancestors.ancestor_id = own_members.owner_id and hash(supers.name) = own_members.name_key
    where coalesce(own.position, 0) < ancestors.position
),

-- A framework has said which type has these, so they are not inherited.
given as (
    select *, given_position as position, {{ empty_term() }} as arguments from used
    where is_given
)

select * from provided
union all by name
select * from given
union all by name
select * from universal
union all by name
select * from through_super
