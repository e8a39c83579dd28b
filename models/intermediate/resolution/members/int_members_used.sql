{{ config(materialized='table', meta={
    'key': 'name_key',
    'by_key': {'int_own_members': 'hash(name)', 'int_step_names': 'name_key'},
    'looks_up': ['int_entities'],
}) }}

with entities as (
    select * from {{ ref('int_entities') }}
),

framework_stubs as (
    select given.ancestor_id
    from {{ ref('int_given_ancestors') }} as given
    inner join entities on given.ancestor_id = entities.entity_id
    where entities.is_library
),

own_members as (
    select * from {{ ref('int_own_members') }}
),

-- A namespace's members are the same to every file, so a member access cannot choose among
-- duplicate types. And to compare each call with very many overloads would take too long.
too_many as (
    select distinct container_id as owner_id, name from {{ ref('int_duplicate_types') }}
    union
    select owner_id, name from own_members
    where is_overloadable
    group by all
    having count(*) > {{ max_overloads() }}
),

-- One ambiguous member stands for all those of such a name.
collapsed as (
    select own_members.* from own_members
    anti join too_many
        on own_members.owner_id = too_many.owner_id and own_members.name = too_many.name
    union all
    select own_members.* replace ({{ ambiguous_id() }} as entity_id) from own_members
    semi join too_many
        on own_members.owner_id = too_many.owner_id and own_members.name = too_many.name
    qualify row_number() over (partition by owner_id, name order by own_members.entity_id) = 1
),

own as (
    select
        members.* exclude (role, is_attached),
        false as is_given,
        -- An overload hides no other. A framework's stub gives a method's type even where its
        -- untyped source is indexed too.
        (
            members.is_overloadable
            and (entities.family in ({{ given_values('overloads_by_scope') }})) is not true
        )
        or members.owner_id in (select framework_stubs.ancestor_id from framework_stubs)
            as is_never_hidden,
        -- What extends Object extends every type, though few name Object as a base.
        if(
            members.is_extension
            and members.owner_id = {{ library_key('entities.family', "'Object'") }},
            entities.family,
            null
        ) as extends_all_of
    from collapsed as members
    left join entities on members.entity_id = entities.entity_id
),

-- A framework can give a type members that none of its ancestors declares.
given as (
    select
        members.* exclude (position),
        members.position as given_position,
        entities.spaces,
        0 as preference,
        true as is_given,
        false as is_extension,
        false as is_never_hidden,
        false as is_only_assigned
    from {{ ref('int_given_members') }} as members
    inner join entities on members.entity_id = entities.entity_id
),

members as (
    select * from own
    union all by name
    select * from given
)

-- Each member is copied to every subtype next, so the names that no expression uses are dropped.
select * exclude (name, is_overloadable), hash(name) as name_key from members
where hash(name) in (select step_names.name_key from {{ ref('int_step_names') }} as step_names)
