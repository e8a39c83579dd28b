with own_members as (
    select * exclude (name), hash(name) as name_key from {{ ref('int_own_members') }}
    where hash(name) in (select name_key from {{ ref('int_steps') }})
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

named_types as (
    select distinct starts.family, paths.entity_id
    from {{ ref('stg_code_types') }} as parts
    inner join {{ ref('int_paths_resolved') }} as paths on parts.path_id = paths.path_id
    inner join {{ ref('int_path_starts') }} as starts on parts.path_id = starts.path_id
),

ordinary as (
    select providers.*, own_members.* exclude (owner_id)
    from {{ ref('int_member_providers') }} as providers
    inner join own_members on providers.provider_id = own_members.owner_id
),

-- What extends Object extends every type, though few name Object as a base.
universal as (
    select
        types.entity_id as owner_id,
        1000 as position,
        {{ empty_term() }} as arguments,
        own_members.* exclude (owner_id)
    from own_members
    inner join entities on own_members.entity_id = entities.entity_id
    inner join named_types as types on entities.family = types.family
    where
        own_members.is_extension
        and own_members.owner_id = {{ library_key('entities.family', "'Object'") }}
),

-- `super` sees what comes after its class among the ancestors of `self`.
through_super as (
    select
        supers.owner_id,
        ancestors.ancestor_id as provider_id,
        ancestors.position,
        list_append(ancestors.arguments, {{ term_part("'s'", 'supers.self_id', "'s'") }})
            as arguments,
        own_members.* exclude (owner_id)
    from {{ ref('int_super_names') }} as supers
    left join ancestors as own
        on supers.self_id = own.type_id and supers.class_id = own.ancestor_id
    inner join ancestors on supers.self_id = ancestors.type_id
    inner join own_members
        on ancestors.ancestor_id = own_members.owner_id and hash(supers.name) = own_members.name_key
    where coalesce(own.position, 0) < ancestors.position
),

-- A framework can give a type members that none of its ancestors declares.
given as (
    select
        given_members.* exclude (name),
        hash(given_members.name) as name_key,
        {{ empty_term() }} as arguments,
        entities.spaces,
        0 as preference,
        false as is_extension,
        false as is_overloadable,
        false as is_only_assigned
    from {{ ref('int_given_members') }} as given_members
    inner join entities on given_members.entity_id = entities.entity_id
    where hash(given_members.name) in (select name_key from {{ ref('int_steps') }})
)

select * from ordinary
union all by name
select * from given
union all by name
select * from universal
union all by name
select * from through_super
