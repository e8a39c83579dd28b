with recursive

expressions as not materialized (
    select * from {{ ref('stg_code_expressions') }}
),

recordsets as (
    select * from {{ ref('int_odoo_recordsets') }}
),

declarations as (
    select definition_id from {{ ref('int_odoo_members') }}
),

framework as (
    select name from {{ ref('int_odoo_framework') }}
    where kind = 'member' and dropped_in is null
),

-- What `super()` lacks is sought in its class.
models as (
    select distinct
        model,
        unnest([{{ odoo_model_key('model') }}, definition_id]) as type_id,
        unnest([false, true]) as is_super
    from {{ ref('int_odoo_classes') }}
),

-- What the framework supplies keeps the reason that the resolver gave it.
unresolved as (
    select distinct
        sought.file_id, sought.line, sought.name, sought.type, sought.sought_in_ids,
        models.model, models.is_super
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

-- The model of `env["..."]` owes nothing to what comes before it.
chains as (
    select expression_id as site_id, expression_id from sites
    union
    select chains.site_id, expressions.receiver_id
    from chains
    inner join expressions on chains.expression_id = expressions.expression_id
    anti join recordsets on expressions.receiver_id = recordsets.expression_id
),

doubts as (
    select
        chains.site_id,
        bool_or(found.inferred_from_id is not null) as is_inferred,
        bool_or(expressions.step = 'super') as has_super,
        bool_or(case
            -- A parameter may be anything, and a list hold other things than its first items show.
            when expressions.step in ('given', 'wrap') then true
            when expressions.step not in ('member', 'name') then false
            -- One branch of a union has no known type, unless this is a subscript or a lambda.
            when found.target_id is null
                then not regexp_matches(expressions.name, '^(__|_item|[(\[])')
            -- In the body of a class, a field's name is the field itself.
            when expressions.step = 'name' then found.target_id in (from declarations)
            else expressions.name in ('__getitem__', 'get', 'items', 'pop', 'setdefault', 'values')
        end) as is_doubtful
    from chains
    inner join expressions on chains.expression_id = expressions.expression_id
    left join {{ ref('int_values_round_4') }} as found on chains.expression_id = found.expression_id
    where chains.expression_id != chains.site_id
    group by chains.site_id
)

select
    sites.*,
    doubts.is_inferred is true as is_inferred,
    len(sites.sought_in_ids) = 1 and doubts.is_doubtful is not true as is_model_known
from sites
left join doubts on sites.expression_id = doubts.site_id
where doubts.has_super or not sites.is_super
