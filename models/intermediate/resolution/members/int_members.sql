with own_members as (
    select * from {{ ref('int_own_members') }}
    where hash(name) in (select name_key from {{ ref('int_steps') }})
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

star_imports as (
    {{ included_containers(ref('int_paths_resolved'), 'not inclusions.is_base') }}
),

given_libraries as (
    select given.type_id, given.ancestor_id
    from {{ ref('int_given_ancestors') }} as given
    inner join entities on given.ancestor_id = entities.entity_id
    where entities.is_library
),

named_types as (
    select distinct starts.family, paths.entity_id
    from {{ ref('stg_code_types') }} as parts
    inner join {{ ref('int_paths_resolved') }} as paths on parts.path_id = paths.path_id
    inner join {{ ref('int_path_starts') }} as starts on parts.path_id = starts.path_id
),

providers as (
    select
        owners.owner_id,
        owners.owner_id as provider_id,
        0 as position,
        -- An outside type that has attached members says nothing of its parameters.
        {{ own_arguments('coalesce(entities.type_arity, 2)') }} as arguments
    from (select distinct owner_id from own_members) as owners
    left join entities on owners.owner_id = entities.entity_id
    union all
    select type_id, ancestor_id, position, arguments from ancestors
    union all
    select container_id, included_id, depth, {{ empty_term() }} from star_imports
),

ordinary as (
    select
        providers.owner_id,
        providers.position,
        list_append(providers.arguments, {{ term_part("'s'", 'null', "''") }}) as arguments,
        own_members.* exclude (owner_id, is_additive),
        -- A framework's stub gives a method's type even where its untyped source is indexed too.
        own_members.is_additive or given_libraries.type_id is not null as is_additive
    from providers
    inner join own_members on providers.provider_id = own_members.owner_id
    left join given_libraries
        on
            providers.owner_id = given_libraries.type_id
            and providers.provider_id = given_libraries.ancestor_id
),

-- What extends Object extends every type, though few name Object as a base.
universal as (
    select
        types.entity_id as owner_id,
        1000 as position,
        [{{ term_part("'s'", 'null', "''") }}] as arguments,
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
        ancestors.position,
        list_append(ancestors.arguments, {{ term_part("'s'", 'supers.self_id', "'s'") }}) as arguments,
        own_members.* exclude (owner_id, is_additive),
        own_members.is_additive or given_libraries.type_id is not null as is_additive
    from {{ ref('int_super_names') }} as supers
    left join ancestors as own
        on supers.self_id = own.type_id and supers.class_id = own.ancestor_id
    inner join ancestors
        on supers.self_id = ancestors.type_id and coalesce(own.position, 0) < ancestors.position
    inner join own_members
        on ancestors.ancestor_id = own_members.owner_id and supers.name = own_members.name
    left join given_libraries
        on
            ancestors.type_id = given_libraries.type_id
            and ancestors.ancestor_id = given_libraries.ancestor_id
),

-- A framework can give a type members that none of its ancestors declares.
given as (
    select
        given_members.*,
        [{{ term_part("'s'", 'null', "''") }}] as arguments,
        entities.role,
        entities.spaces,
        0 as preference,
        false as is_extension,
        false as is_additive
    from {{ ref('int_given_members') }} as given_members
    inner join entities on given_members.entity_id = entities.entity_id
),

members as (
    select * from ordinary
    union all by name
    select * from given
    union all by name
    select * from universal
    union all by name
    select * from through_super
)

select * exclude (preference, is_additive) from members
qualify
    is_additive or rank() over (
        partition by owner_id, name, spaces, is_additive
        order by is_extension, position, preference
    ) = 1
