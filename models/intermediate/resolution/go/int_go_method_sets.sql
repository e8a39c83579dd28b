with entities as (
    select * from {{ ref('int_entities') }}
    where family = 'go' and not is_library
),

signatures as (
    select * from {{ ref('int_go_signatures') }}
),

members as (
    -- A field has no signature, and still hides the methods of its name.
    select own.owner_id, own.name, own.entity_id as method_id, signatures.signature, 0 as depth
    from {{ ref('int_own_members') }} as own
    inner join entities on own.entity_id = entities.entity_id
    left join signatures
        on own.entity_id = signatures.definition_id and signatures.origin = 'declared'
    union all
    select definition_id, name, null as method_id, signature, 1 as depth from signatures
    where origin != 'declared'
),

candidates as (
    select owner_id as type_id, 0 as position, members.* from members
    union all
    select ancestors.type_id, ancestors.position, members.*
    from {{ ref('int_ancestors') }} as ancestors
    inner join members on ancestors.ancestor_id = members.owner_id
    where ancestors.is_inherited
),

nearest as (
    select * from candidates
    qualify rank() over (partition by type_id, name order by position + depth) = 1
)

-- Of two embedded types at one depth, neither lends a name that both have.
select
    type_id,
    name,
    min(signature) as signature,
    min(method_id) as method_id,
    bool_or(position + depth = 0) as is_own
from nearest
group by type_id, name
having count(signature) > 0 and count(distinct owner_id) filter (where method_id is not null) < 2
