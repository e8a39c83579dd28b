with recursive

expressions as not materialized (
    select * from {{ ref('stg_code_expressions') }}
),

framework as (
    select name from {{ ref('int_odoo_framework') }}
    where kind = 'member' and dropped_in is null
),

models as (
    select distinct {{ odoo_model_key('model') }} as type_id, model
    from {{ ref('int_odoo_classes') }}
),

-- What the framework supplies keeps the reason that the resolver gave it.
unresolved as (
    select distinct
        sought.file_id, sought.line, sought.name, sought.type, sought.sought_in_ids, models.model
    from {{ ref('int_references_unresolved') }} as sought
    inner join models on sought.sought_in_ids[1] = models.type_id
    where
        not starts_with(sought.name, '__')
        and sought.name not in (from framework)
),

sites as materialized (
    select unresolved.*, refs.expression_id
    from unresolved
    inner join {{ ref('int_references') }} as refs
        on
            unresolved.file_id = refs.file_id
            and unresolved.line = refs.line
            and unresolved.name = refs.name
    where refs.dst_id is null
),

chains as (
    select expression_id as site_id, expression_id from sites
    union
    select chains.site_id, expressions.receiver_id
    from chains
    inner join expressions on chains.expression_id = expressions.expression_id
),

-- A dictionary or a list may hold other things than its first items show, and a parameter anything.
-- In the body of a class, a field's name is the field itself.
doubtful as (
    select chains.site_id
    from chains
    inner join expressions on chains.expression_id = expressions.expression_id
    left join {{ ref('int_values_round_4') }} as found on chains.expression_id = found.expression_id
    where
        expressions.step in ('given', 'wrap')
        or (
            expressions.name in ('__getitem__', 'get', 'items', 'pop', 'setdefault', 'values')
            and found.target_id is not null
        )
        or (
            expressions.step = 'name'
            and found.target_id in (select definition_id from {{ ref('int_odoo_members') }})
        )
)

select
    * exclude (expression_id),
    len(sought_in_ids) = 1 and expression_id not in (from doubtful) as is_model_certain
from sites
